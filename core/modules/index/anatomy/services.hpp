// The module's part in `openwolf init`, `openwolf status` and the digest.
#pragma once

#include "contracts/open.hpp"
#include "modules/index/anatomy/settings.hpp"

#include <openwolf/host.hpp>

namespace wolf::anatomy {

// A hook has no time for a scan; hints work without one.
open::Init::Reply init(Host host, const Settings& settings, bool in_hook);
open::Status::Reply status(Host host);
open::Digest::Reply digest(Host host, const Settings& settings, std::string_view lang);

} // namespace wolf::anatomy
