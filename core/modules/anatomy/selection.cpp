#include "modules/anatomy/selection.hpp"

#include "lib/platform/files.hpp"
#include "lib/platform/paths.hpp"
#include "lib/platform/process.hpp"
#include "lib/text/strings.hpp"

#include <algorithm>

namespace wolf::anatomy {
namespace {

using ignore::Verdict;
using platform::FileType;

bool is_reserved(std::string_view name) {
  return text::equals_ignoring_case(name, ".git") || text::equals_ignoring_case(name, ".wolf");
}

} // namespace

Selection::Selection(const std::string& root, const Settings& settings)
    : root_(platform::real_path(root)), rules_(root_, settings.exclude_patterns) {}

Verdict Selection::judge(const std::string& path) {
  const std::string file = platform::join_path(root_, path);
  if (path.empty() || std::ranges::any_of(text::split(path, '/'), is_reserved) ||
      platform::real_path(file) != file) {
    return Verdict::excluded;
  }
  return rules_.judge(path);
}

Walk Selection::walk() {
  Walk found;
  for (std::vector<std::string> pending = {""}; !pending.empty();) {
    const std::string folder = std::move(pending.back());
    pending.pop_back();
    try {
      walk_folder(folder, found, pending);
    } catch (const Error&) {
      if (folder.empty()) {
        throw;
      }
      found.unreadable_folders.push_back(folder);
    }
  }
  add_tracked_but_ignored(found);
  return found;
}

void Selection::walk_folder(const std::string& folder, Walk& found,
                            std::vector<std::string>& pending) {
  for (const auto& [name, type] : platform::list_folder(platform::join_path(root_, folder))) {
    std::string path = platform::join_path(folder, name);
    if (is_reserved(name) || rules_.judge(path, type == FileType::folder) != Verdict::kept) {
      continue;
    }
    if (type == FileType::folder) {
      pending.push_back(std::move(path));
    } else if (type == FileType::regular) {
      found.files.push_back({std::move(path)});
    }
  }
}

void Selection::add_tracked_but_ignored(Walk& found) {
  // With fsmonitor on, a repository's config could name a program for git to run.
  const std::string tracked = platform::output_of({"git", "-C", root_, "-c", "core.fsmonitor=false",
                                                   "ls-files", "-z", "--recurse-submodules"})
                                  .value_or("");
  std::string_view previous; // A file with a merge conflict is listed once for each side.
  for (const std::string_view path : text::split(tracked, '\0')) {
    if (!path.empty() && path != previous && rules_.judge(path) == Verdict::ignored_by_git &&
        judge(std::string(path)) != Verdict::excluded) {
      found.files.push_back({std::string(path), true});
    }
    previous = path;
  }
}

} // namespace wolf::anatomy
