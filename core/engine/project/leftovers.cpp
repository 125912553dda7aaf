#include "engine/project/leftovers.hpp"

#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/trees.hpp"

namespace wolf {

void sweep_leftovers(const Project& project) {
  platform::sweep_temporary_files(project.wolf_path());
  const auto sweep = [](const std::string& folder) {
    // A clone controls the links in .wolf/.
    if (!platform::is_real_folder(folder)) {
      return false;
    }
    platform::sweep_temporary_files(folder);
    return true;
  };
  if (sweep(project.state_path())) {
    sweep(project.state_path("faults"));
    sweep(project.state_path("fired"));
    sweep(project.state_path("wiring"));
    sweep(project.local_path("views"));
  }
  if (sweep(project.private_path())) {
    sweep(project.private_path("handoffs"));
    sweep(project.private_path("sessions"));
    sweep(project.notes_private_path("notes"));
  }
  if (sweep(project.wolf_path("archive"))) {
    sweep(project.wolf_path("archive/memory"));
  }
}

void sweep_removed_worktrees(const Project& project) {
  const std::string all = project.state_path("worktrees");
  if (!platform::is_real_folder(all)) {
    return;
  }
  for (const platform::FolderEntry& entry : platform::list_folder(all)) {
    const std::string folder = platform::join_path(all, entry.name);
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
