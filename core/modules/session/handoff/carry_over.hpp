// What a conversation needs in order to go on after a compaction or a clear.
#pragma once

#include "contracts/handoff.hpp"

#include <openwolf/host.hpp>

namespace wolf::handoff {

// Empty if nothing has been asked or done.
Told carry_over(const Host& host, const open::Digest::Request& request);

} // namespace wolf::handoff
