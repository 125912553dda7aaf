#pragma once

#include "engine/project/project.hpp"

#include <openwolf/event.hpp>

#include <string>

namespace wolf {

// Instructions name notes as .wolf/NAME, which is no file in a worktree that borrows them. For a
// call that is about to use such a path, this gives the reason to refuse it, with the right path;
// otherwise nothing. `event` is as its adapter gave it.
std::string stray_note_advice(const Project& project, const OwnedEvent& event);

} // namespace wolf
