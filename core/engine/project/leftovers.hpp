#pragma once

#include "engine/project/project.hpp"

namespace wolf {

// Deletes the stale temporary files of killed writers, in every folder where files are replaced.
void sweep_leftovers(const Project& project);
// Deletes the local state of the worktrees that are gone.
void sweep_removed_worktrees(const Project& project);

} // namespace wolf
