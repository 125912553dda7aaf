#include "project/worktree.hpp"

#include "lib/platform/files.hpp"
#include "lib/platform/paths.hpp"
#include "lib/text/strings.hpp"

#include <algorithm>
#include <array>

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

// A stray file in a worktree's .wolf/ must not cut it off from the rules.
bool has_own_notes(const std::string& root) {
  constexpr std::array<std::string_view, 4> signs = {"cerebrum.md", "config.toml", "OPENWOLF.md",
                                                     "config.json"};
  return std::ranges::any_of(signs, [&](std::string_view name) {
    return platform::is_file(join_path(root + "/.wolf", name));
  });
}

void remove_folder(const std::string& folder) {
  for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
    const std::string path = join_path(folder, entry.name);
    entry.type == platform::FileType::folder ? remove_folder(path) : platform::remove_file(path);
  }
  platform::remove_empty_folder(folder);
}

bool is_real_folder(const std::string& path) {
  const auto info = platform::link_info(path);
  return info && info->type == platform::FileType::folder;
}

} // namespace

std::optional<Project> borrowing_project(const std::string& tree, const std::string& start) {
  const std::string main = has_own_notes(tree) ? "" : main_tree_of(tree);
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

void claim_local_state(const Project& project) {
  if (project.is_borrowing() && !platform::is_file(project.local_path("tree"))) {
    platform::write_file(project.local_path("tree"), project.root(), platform::Durability::cached);
  }
}

void sweep_removed_worktrees(const Project& project) {
  const std::string all = project.state_path("worktrees");
  if (!is_real_folder(all)) {
    return;
  }
  for (const platform::FolderEntry& entry : platform::list_folder(all)) {
    const std::string folder = join_path(all, entry.name);
    if (entry.type != platform::FileType::folder) {
      continue;
    }
    if (const auto tree = platform::read_file_start(folder + "/tree", 4096);
        tree && !platform::is_folder(*tree)) {
      remove_folder(folder);
    }
  }
}

} // namespace wolf
