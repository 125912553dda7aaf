#include "engine/project/leftovers.hpp"

#include "util/platform/files.hpp"

namespace wolf {

void sweep_leftovers(const Project& project) {
  platform::sweep_temporary_files(project.wolf_path());
  const auto sweep = [](const std::string& folder) {
    // A clone controls the links in .wolf/.
    const auto info = platform::link_info(folder);
    if (!info || info->type != platform::FileType::folder) {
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
    sweep(project.notes_private_path("notes"));
  }
  if (sweep(project.wolf_path("archive"))) {
    sweep(project.wolf_path("archive/memory"));
  }
}

} // namespace wolf
