// The module's part in `openwolf init`, `openwolf status` and the digest.
#pragma once

#include "modules/index/anatomy/settings.hpp"

#include <openwolf/host.hpp>

namespace wolf::anatomy {

// A hook has no time for a scan; hints work without one.
Json init(Host host, const Settings& settings, bool in_hook);
Json status(Host host);
Json digest(Host host, const Settings& settings, std::string_view lang);

} // namespace wolf::anatomy
