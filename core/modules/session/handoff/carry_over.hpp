// What a conversation needs in order to go on after a compaction or a clear.
#pragma once

#include "contracts/handoff.hpp"

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

namespace wolf::handoff {

// It takes the whole session log and a parse of the changed files, so it is made ahead: at a
// compaction while the model writes its summary, and at a turn's end for a clear that may follow.
void prepare_carry_over(const Host& host, const Event& event);
// Empty if nothing has been asked or done.
Told carry_over(const Host& host, const open::Digest::Request& request);

} // namespace wolf::handoff
