#include "engine/changes/comparison.hpp"

#include "util/git/blobs.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

#include <openwolf/event.hpp>

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <span>
#include <thread>
#include <utility>

namespace wolf {
namespace {

constexpr int64_t walk_limit_ns = 2'000'000'000;
constexpr int64_t reading_limit_ns = 300'000'000;
constexpr uint64_t largest_hashed = 4U << 20U;
constexpr int64_t ns_per_ms = 1'000'000;
// No .gitignore names these in a project without git.
constexpr std::string_view never_walked = ".git\n.wolf\nnode_modules/\n__pycache__/\n.venv/\n";

uint64_t stamp_of_file(const platform::FileInfo& info) {
  constexpr uint64_t spread = 0x9E3779B97F4A7C15;
  return (static_cast<uint64_t>(info.changed_ns) * spread + info.size) * spread + info.inode;
}

using Listing = std::vector<platform::ListedFile>;

// Most of a walk is the system's work, which several threads can share.
std::vector<Listing> listings_of(const std::string& root, std::span<const std::string> folders,
                                 bool is_large) {
  constexpr size_t most_threads = 4;
  std::vector<Listing> listings(folders.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t at = next++; at < folders.size(); at = next++) {
      listings[at] = platform::list_with_info(root + "/" + folders[at]);
    }
  };
  const size_t threads =
      is_large
          ? std::min<size_t>({most_threads, std::thread::hardware_concurrency(), folders.size()})
          : 1;
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < threads) {
    helpers.push_back(std::async(work));
  }
  work();
  std::ranges::for_each(helpers, &std::future<void>::get);
  return listings;
}

} // namespace

Comparison::Comparison(std::string root, Snapshot& snapshot, const ShellRuns& runs)
    : root_(std::move(root)), snapshot_(snapshot), runs_(runs), ignored_(root_, never_walked) {
  if (snapshot.rules_stamp.empty()) {
    for (const git::Indexed& file : index().files) {
      snapshot.files.emplace_hint(snapshot.files.end(), file.path,
                                  SeenFile{.blob = file.blob, .hash = file.blob});
    }
  }
}

const git::Index& Comparison::index() {
  return index_ ? *index_ : index_.emplace(git::index_below(root_));
}

bool Comparison::walk() {
  constexpr size_t folders_at_once = 128;
  constexpr size_t least_files_for_threads = 2000;
  const int64_t deadline_ns = platform::monotonic_ns() + walk_limit_ns;
  std::vector<std::string> folders = {""};
  for (size_t done = 0; done < folders.size();) {
    const auto next =
        std::span(folders).subspan(done, std::min(folders_at_once, folders.size() - done));
    for (const Listing& entries :
         listings_of(root_, next, snapshot_.files.size() >= least_files_for_threads)) {
      visit_folder(std::string(folders[done++]), entries, folders);
    }
    if (platform::monotonic_ns() > deadline_ns) {
      return false;
    }
  }
  std::ranges::sort(differences_, {}, &Difference::path);
  std::erase_if(snapshot_.files, [&](const auto& file) {
    const auto& [path, seen] = file;
    if (seen.is_there) {
      return false;
    }
    const bool is_removed = !platform::link_info(platform::join_path(root_, path)) &&
                            ignored_.judge(path) == ignore::Verdict::kept;
    if (is_removed) {
      add_removed(path);
    }
    return !is_removed;
  });
  return true;
}

void Comparison::visit_folder(const std::string& folder, const Listing& entries,
                              std::vector<std::string>& subfolders) {
  if (!folder.empty() && std::ranges::count(entries, ".git", &platform::ListedFile::name) > 0) {
    return; // Another repository, or a worktree.
  }
  std::string path;
  for (const auto& [name, info] : entries) {
    path.assign(folder).append(name);
    if (info.type != platform::FileType::folder) {
      visit(path, info);
    } else if (ignored_.judge(path, true) == ignore::Verdict::kept) {
      subfolders.push_back(path + "/");
    }
  }
}

void Comparison::visit(const std::string& path, const platform::FileInfo& info) {
  if (info.type == platform::FileType::other) {
    return;
  }
  const auto known = snapshot_.files.find(path);
  const bool is_known = known != snapshot_.files.end();
  const bool is_same = is_known && known->second.stamp == stamp_of_file(info);
  if (!is_same && ignored_.judge(path) != ignore::Verdict::kept) {
    return;
  }
  if (is_known) {
    known->second.is_there = true;
  }
  if (!is_same) {
    differences_.push_back(
        {path, info, info.changed_ns, runs_.behind(path, info.changed_ns / ns_per_ms)});
  }
}

// The nearest folder that is left tells when the file went.
void Comparison::add_removed(const std::string& path) {
  std::string folder = platform::join_path(root_, path);
  std::optional<platform::FileInfo> info;
  while (!info && folder.size() > 1) {
    folder = std::string(platform::parent_of(folder));
    info = platform::link_info(folder);
  }
  const int64_t time_ns = info ? info->changed_ns : 0;
  differences_.push_back({path, std::nullopt, time_ns, runs_.behind(path, time_ns / ns_per_ms)});
}

bool Comparison::differs_by_a_command() const {
  return std::ranges::any_of(differences_,
                             [](const Difference& each) { return each.run != nullptr; });
}

SeenFile Comparison::as_it_is(const Difference& difference, int64_t deadline_ns) {
  const platform::FileInfo info = difference.info.value_or(platform::FileInfo());
  const git::Indexed* indexed = index().find(difference.path);
  SeenFile seen{.stamp = stamp_of_file(info), .blob = indexed != nullptr ? indexed->blob : ""};
  if (indexed != nullptr && indexed->describes(info)) {
    seen.hash = seen.blob;
  } else if (info.type == platform::FileType::regular && info.size <= largest_hashed &&
             platform::monotonic_ns() < deadline_ns) {
    try {
      seen.hash = git::blob_id(platform::read_file(root_ + "/" + difference.path).value_or(""));
    } catch (const Error&) {
      // Without a hash, any touch counts as a change.
    }
  }
  return seen;
}

bool Comparison::is_by_git(const Difference& difference, const SeenFile& before) {
  const shell::Effects& effects = difference.run->effects;
  // Git writes its index last, and a later command of the same script may share that clock tick.
  const int64_t tie = text::contains(difference.run->command, "stash") ? 1 : 0;
  const git::Indexed* indexed = index().find(difference.path);
  const bool is_as_indexed = difference.info
                                 ? indexed != nullptr && indexed->describes(*difference.info)
                                 : indexed == nullptr;
  // In `sed -i ... && git checkout -b fix`, git comes last and yet leaves the file alone.
  if (effects.restores &&
      (effects.writing != shell::Writing::likely ||
       (difference.time_ns < index().written_ns + tie && (effects.merges || is_as_indexed)))) {
    return true;
  }
  // A script may run git too, which leaves the index as it leaves the file.
  return !effects.stages && is_as_indexed && (difference.info || !before.blob.empty());
}

std::vector<ChangedFile> Comparison::take(bool is_last) {
  const int64_t deadline_ns = platform::monotonic_ns() + reading_limit_ns;
  // Removals come first, to be matched with new files; then what the time is best spent on.
  std::ranges::stable_sort(differences_, {}, [](const Difference& each) {
    return !each.info ? 0 : each.run != nullptr ? 1 : 2;
  });
  std::vector<ChangedFile> changes;
  std::multimap<std::string, size_t> removals; // By the hash of what the file held.
  for (const Difference& difference : differences_) {
    const bool is_running = difference.run != nullptr && difference.run->end_ms == 0;
    if (is_running && !is_last) {
      continue;
    }
    const auto known = snapshot_.files.extract(difference.path);
    const SeenFile before = known ? known.mapped() : SeenFile();
    SeenFile now = difference.info ? as_it_is(difference, deadline_ns) : SeenFile();
    const bool is_same = !now.hash.empty() && now.hash == before.hash;
    now.tally = is_same ? before.tally : "";
    if (difference.info) {
      snapshot_.files.emplace(difference.path, now);
    }
    // The files of a folder that was moved keep their times.
    if (const auto moved = known || now.hash.empty() ? removals.end() : removals.find(now.hash);
        moved != removals.end()) {
      ChangedFile& change = changes[moved->second];
      change.previous_path = std::exchange(change.path, difference.path);
      change.change = name_of(Change::modify);
      removals.erase(moved);
    } else if (difference.run != nullptr && !is_running && !is_same &&
               !is_by_git(difference, before)) {
      const Change kind = !difference.info ? Change::remove
                          : known          ? Change::modify
                                           : Change::create;
      if (kind == Change::remove) {
        removals.emplace(before.hash, changes.size());
      }
      changes.push_back({.path = difference.path,
                         .change = std::string(name_of(kind)),
                         .time = difference.time_ns / ns_per_ms,
                         .blob = before.blob,
                         .tally = before.tally});
    }
  }
  return changes;
}

} // namespace wolf
