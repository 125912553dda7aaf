#include "setup/wiring/draft.hpp"
#include "setup/wiring/wiring.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

#include <algorithm>
#include <span>

namespace wolf::wiring {
namespace {

void put(const std::string& path, const std::optional<std::string>& bytes) {
  if (bytes) {
    platform::write_file(path, *bytes);
  } else {
    platform::remove_file(path);
  }
}

void make(const FileChange& change) {
  put(change.path, change.after);
  if (change.is_private && !change.before) {
    platform::make_file_private(change.path);
  }
}

// The deepest first.
std::vector<std::string> missing_folders(const std::vector<FileChange>& changes) {
  std::vector<std::string> folders;
  for (const FileChange& change : changes) {
    for (std::string folder(platform::parent_of(change.path));
         !folder.empty() && !platform::file_info(folder); folder = platform::parent_of(folder)) {
      folders.push_back(folder);
    }
  }
  std::ranges::sort(folders, std::greater());
  return folders;
}

// Gives what could not be restored, for the message.
std::string undo(std::span<const FileChange> done) {
  std::string failures;
  for (const FileChange& change : done) {
    try {
      put(change.path, change.before);
    } catch (const Error& error) {
      failures += text::format("; undoing failed too: {}", error.what());
    }
  }
  return failures;
}

} // namespace

void apply(const Site& site, const Plan& plan) {
  std::vector<FileChange> changes = plan.changes;
  if (plan.receipts) {
    changes.insert(changes.begin(), *plan.receipts);
  }
  for (const FileChange& change : changes) {
    if (platform::read_file(change.path, size_limit) != change.before) {
      const std::string root = platform::real_path(site.root);
      throw Error(text::format("{}: it changed while openwolf was preparing to edit it, so nothing "
                               "was written; run the command again",
                               platform::relative_to(root, change.path).value_or(change.path)));
    }
  }
  // Deletions go last: undoing one would not bring back the file's permissions.
  std::ranges::stable_partition(changes, [](const FileChange& c) { return c.after.has_value(); });
  const std::vector<std::string> new_folders = missing_folders(changes);
  for (size_t done = 0; done < changes.size(); ++done) {
    try {
      make(changes[done]);
    } catch (const Error& error) {
      const std::string failures = undo({changes.data(), done});
      std::ranges::for_each(new_folders, platform::remove_empty_folder);
      throw Error(error.what() + (failures.empty() ? "; no file was changed" : failures));
    }
  }
  std::ranges::for_each(plan.spare_folders, platform::remove_empty_folder);
}

} // namespace wolf::wiring
