// When the private folder and the copies of the notes are looked after.
#pragma once

#include "engine/host/engine.hpp"

#include <openwolf/event.hpp>

namespace wolf {

// After each command, after a session's start and a turn's end, and at the events for which
// `is_time_to_keep`. It throws nothing.
void keep_private_folder(Engine& engine);
// Where a note may have been changed by hand, or be about to be deleted; no other tool call pays.
bool is_time_to_keep(const OwnedEvent& event);

} // namespace wolf
