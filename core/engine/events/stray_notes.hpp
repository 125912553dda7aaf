#pragma once

#include "engine/dispatch/replies.hpp"
#include "engine/project/project.hpp"

namespace wolf {

// Instructions name notes as .wolf/NAME, which is no file in a worktree that borrows them. A call
// that is about to use such a path is denied, with the right one. `event` is as its adapter gave
// it.
void refuse_stray_note(const Project& project, const OwnedEvent& event, ModuleReplies& replies);

} // namespace wolf
