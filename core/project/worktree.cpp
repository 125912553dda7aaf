#include "project/worktree.hpp"

#include "lib/platform/files.hpp"
#include "lib/platform/paths.hpp"
#include "lib/text/strings.hpp"

namespace wolf {
namespace {

using platform::join_path;

// The path that one of git's one-line files holds, relative ones from that file's folder.
std::string path_in(const std::string& file, std::string_view label = "") {
  const std::string line =
      platform::is_file(file) ? platform::read_file_start(file, 4096).value_or("") : "";
  return line.size() > label.size() && line.starts_with(label)
             ? platform::real_path(
                   join_path(platform::parent_of(file), text::trim(line.substr(label.size()))))
             : "";
}

// Empty unless `tree` is a linked worktree of a repository that has a main tree.
std::string main_tree_of(const std::string& tree) {
  const std::string own = path_in(tree + "/.git", "gitdir:");
  // An unpacked archive can hold any .git file, so the repository must name this tree in return.
  if (own.empty() || path_in(own + "/gitdir") != tree + "/.git") {
    return "";
  }
  const std::string common = path_in(own + "/commondir");
  return platform::file_name_of(common) == ".git" ? std::string(platform::parent_of(common)) : "";
}

} // namespace

std::optional<Project> borrowing_project(const std::string& tree, const std::string& start) {
  const std::string main = main_tree_of(tree);
  if (main.empty()) {
    return std::nullopt;
  }
  std::string inside = platform::relative_to(tree, platform::real_path(start)).value_or("");
  for (;; inside = std::string(platform::parent_of(inside))) {
    const Project counterpart(platform::normal_path(join_path(main, inside)));
    if (counterpart.is_set_up()) {
      return Project(platform::normal_path(join_path(tree, inside)),
                     platform::normal_path(counterpart.wolf_path()));
    }
    if (inside.empty()) {
      return std::nullopt;
    }
  }
}

} // namespace wolf
