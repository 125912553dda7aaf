// What a conversation needs in order to go on after a compaction or a clear.
#pragma once

#include "contracts/handoff.hpp"

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

namespace wolf::handoff {

// It takes the whole session log and a parse of the changed files, so it is made while the model
// writes its summary.
void prepare_carry_over(const Host& host, const Event& compaction);
// Empty if nothing has been asked or done.
Told carry_over(const Host& host, const open::Digest::Request& request);

} // namespace wolf::handoff
