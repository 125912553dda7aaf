#pragma once

#include "engine/project/project.hpp"

namespace wolf {

// Deletes the stale temporary files of killed writers, in every folder where files are replaced.
void sweep_leftovers(const Project& project);

} // namespace wolf
