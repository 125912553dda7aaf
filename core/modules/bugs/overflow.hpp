#pragma once

#include "contracts/retention.hpp"

#include <openwolf/host.hpp>

namespace wolf::bugs {

// Moves what exceeds the cap to the archive, guesses first and then
// the longest unseen.
retention::Trim::Reply trim_log(const Host& host, const retention::Trim::Request& request);

} // namespace wolf::bugs
