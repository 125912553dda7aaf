#pragma once

#include "engine/project/project.hpp"

#include <optional>
#include <string>

namespace wolf {

// If `tree` is the top of a linked git worktree: the nearest folder of it, from `start` up, whose
// counterpart in the main tree has a .wolf/, as a project that borrows those notes.
std::optional<Project> borrowing_project(const std::string& tree, const std::string& start);

// Writes into a borrowing project's local state which tree it describes.
void claim_local_state(const Project& project);
// Deletes the local state of the worktrees that are gone.
void sweep_removed_worktrees(const Project& project);

} // namespace wolf
