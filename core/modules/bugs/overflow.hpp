#pragma once

#include <openwolf/host.hpp>

namespace wolf::bugs {

// The service `retention.trim`: moves what exceeds the cap to the archive, guesses first and then
// the longest unseen.
Json trim_log(const Host& host, const Json& request);

} // namespace wolf::bugs
