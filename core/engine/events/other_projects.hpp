// An agent also works outside the project that it was started in: in a worktree, a nested project
// or a folder that the user has added.
#pragma once

#include "engine/project/project.hpp"

#include <openwolf/event.hpp>

#include <vector>

namespace wolf {

struct OtherProject {
  Project project;
  bool runs_there = false; // The call's command does, rather than merely naming its files.
};

// The projects that own what `events` touch, except `home`, which may be null. `events` are as
// their adapter gave them.
std::vector<OtherProject> other_projects(const Project* home,
                                         const std::vector<OwnedEvent>& events);

// Whether `other` is the same folder of the same repository as `home`, in another work tree.
bool is_other_tree(const Project& home, const Project& other);

} // namespace wolf
