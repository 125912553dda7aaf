#include "modules/index/symbols/workspace.hpp"

#include "modules/index/symbols/graph.hpp"
#include "modules/index/symbols/parsers.hpp"
#include "modules/index/syntax/hurry.hpp"
#include "util/git/folders.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"

#include <limits>
#include <unordered_map>

namespace wolf::symbols {
namespace {

constexpr int64_t no_deadline = std::numeric_limits<int64_t>::max();

} // namespace

int64_t Workspace::parse(const Paths& paths, int64_t deadline_ns) const {
  Paths wanted = paths;
  std::erase_if(wanted, [&](const std::string& path) { return is_too_slow(path); });
  Parsers parsers(reader_, wanted, deadline_ns);
  int64_t done = 0;
  for (std::vector<Draft> drafts = parsers.take(); !drafts.empty(); drafts = parsers.take()) {
    std::vector<Source> sources;
    for (Draft& draft : drafts) {
      if (draft.is_out_of_time) {
        too_slow_.insert(draft.source.path);
      } else {
        sources.push_back(reader_.finish(std::move(draft)));
      }
    }
    index_.put(sources);
    done += std::ssize(sources);
    host_.progress(text::format("Reading symbols: {} of {}", text::grouped(done),
                                text::counted(std::ssize(paths), "file")));
  }
  return done;
}

Paths Workspace::take_in(const Paths& paths, bool is_complete) const {
  std::unordered_map<std::string, std::string> stamps;
  for (IndexedFile& file : index_.files()) {
    stamps.emplace(std::move(file.path), std::move(file.stamp));
  }
  Paths added;
  Paths stale;
  for (const std::string& path : paths) {
    const auto known = stamps.extract(path);
    if (!known) {
      added.push_back(path);
    }
    if (!reader_.has_stamp(path, known ? known.mapped() : "")) {
      stale.push_back(path);
    }
  }
  Paths gone;
  for (const auto& [path, stamp] : stamps) {
    gone.push_back(path);
  }

  if (!stale.empty() || !is_complete) {
    index_.set_due(Chore::parse, true);
  }
  if (is_complete) {
    index_.remove(gone);
  }
  index_.add(added);
  return stale;
}

Update::Reply Workspace::update(const anatomy::Inventory& walk) const {
  const int64_t deadline_ns =
      walk.time_limit_ms ? platform::monotonic_ns() + *walk.time_limit_ms * 1'000'000 : no_deadline;
  const std::string agreement = walk.fingerprint.value_or("") + reader_.version();
  if (walk.fingerprint && index_.agreement() == agreement && !index_.is_due(Chore::parse) &&
      !index_.is_due(Chore::rank)) {
    return {.parsed = 0, .pending = 0};
  }
  const bool is_complete = walk.pending == 0;
  const Paths stale = take_in(walk.files, is_complete);
  const int64_t parsed = parse(stale, deadline_ns);
  // Ranks wait for the last file: they take seconds on the trees that get here unfinished.
  if (is_complete && parsed == std::ssize(stale)) {
    if (index_.is_due(Chore::rank)) {
      host_.progress("Ranking files");
      rank_files(index_);
    }
    index_.forget_old_removals();
    index_.set_agreement(agreement);
    index_.set_due(Chore::parse, false);
  }
  return {.parsed = parsed, .pending = std::ssize(stale) - parsed};
}

void Workspace::refresh() const {
  const int64_t limit_ms = host_.config()["catch_up_ms"].integer();
  const int64_t start_ns = platform::monotonic_ns();
  const std::string checkout = checkout_stamp();
  anatomy::Inventory walk = call<anatomy::Refresh>(host_, {.time_limit_ms = limit_ms});
  walk.time_limit_ms = limit_ms - (platform::monotonic_ns() - start_ns) / 1'000'000;
  update(walk);
  if (checkout != index_.checkout()) {
    index_.set_checkout(checkout);
  }
}

// Whatever git does to the files, it also writes its index.
std::string Workspace::checkout_stamp() const {
  const std::optional<std::string> tree = git::tree_holding(host_.project_root());
  return tree ? platform::file_stamp(git::folders_of(*tree).own + "/index") : "";
}

void Workspace::catch_up() const {
  if (checkout_stamp() != index_.checkout()) {
    refresh();
  }
  take_in_hooked_writes();
}

Verified Workspace::verify(const Paths& paths) const {
  if (paths.empty()) {
    return {};
  }
  const auto [files, changed] = call<anatomy::Verify>(host_, {.paths = paths});
  Verified verified{.files = {}, .changed = changed};
  for (const anatomy::IndexedText& file : files) {
    verified.files[file.path] = file;
  }
  Paths added;
  Paths stale;
  Paths gone;
  for (const std::string& path : paths) {
    const std::optional<IndexedFile> known = index_.file(path);
    const bool belongs = verified.files.contains(path);
    if (belongs != known.has_value()) {
      (belongs ? added : gone).push_back(path);
    }
    if (belongs && !reader_.has_stamp(path, known ? known->stamp : "")) {
      stale.push_back(path);
      verified.changed |= known && !known->stamp.empty(); // Not if a scan has yet to reach it.
    }
  }
  index_.remove(gone);
  index_.add(added);
  parse(stale, no_deadline);
  verified.changed |= !gone.empty();
  return verified;
}

void Workspace::take_in_hooked_writes() const {
  Paths unseen;
  for (std::string& path : call<anatomy::Written>(host_).paths) {
    const std::optional<IndexedFile> known = index_.file(path);
    if (!known || !reader_.has_stamp(path, known->stamp)) {
      unseen.push_back(std::move(path));
    }
  }
  verify(unseen);
}

Source Workspace::outline(const std::string& path) const {
  const std::optional<IndexedFile> known = index_.file(path);
  if (known && !known->stamp.empty() && reader_.has_stamp(path, known->stamp)) {
    return index_.source(*known);
  }
  Draft draft = reader_.read(path);
  if (draft.is_out_of_time) {
    throw syntax::OutOfTime();
  }
  Source source = reader_.finish(std::move(draft));
  try {
    if (known && !source.stamp.empty()) {
      index_.put({source});
    }
  } catch (const Error&) {
    // Storing only spares the next caller a parse.
  }
  return source;
}

std::string Workspace::partial_notice() const {
  return index_.is_due(Chore::parse)
             ? "The symbol index is partial; `openwolf scan` completes it.\n"
             : "";
}

} // namespace wolf::symbols
