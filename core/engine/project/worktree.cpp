#include "engine/project/worktree.hpp"

#include "formats/names.hpp"
#include "util/git/folders.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/trees.hpp"

#include <algorithm>
#include <array>

namespace wolf {
namespace {

using platform::join_path;

// A stray file in a worktree's .wolf/ must not cut it off from the rules.
bool has_own_notes(const std::string& root) {
  constexpr std::array<std::string_view, 4> signs = {knowledge::cerebrum_file,
                                                     knowledge::config_file, knowledge::guide_file,
                                                     knowledge::old_config_file};
  return platform::is_folder(root + "/.wolf") &&
         std::ranges::any_of(signs, [&](std::string_view name) {
           return platform::is_file(join_path(root + "/.wolf", name));
         });
}

} // namespace

std::optional<Project> borrowing_project(const std::string& tree, const std::string& start) {
  const std::string main = has_own_notes(tree) ? "" : git::main_tree_of(tree);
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
  if (!platform::is_real_folder(all)) {
    return;
  }
  for (const platform::FolderEntry& entry : platform::list_folder(all)) {
    const std::string folder = join_path(all, entry.name);
    if (entry.type != platform::FileType::folder) {
      continue;
    }
    if (const auto tree = platform::read_file_start(folder + "/tree", 4096);
        tree && !platform::is_folder(*tree)) {
      platform::remove_tree(folder);
    }
  }
}

} // namespace wolf
