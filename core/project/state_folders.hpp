// Where a project's local data lies.
#pragma once

#include "project/project.hpp"

#include <string>

namespace wolf {

struct StateFolders {
  std::string records;
  std::string notes_records;
};

StateFolders find_state_folders(const Project& project);

} // namespace wolf
