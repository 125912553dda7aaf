#pragma once

#include <openwolf/json.hpp>

#include <string>

namespace wolf::claude {

Json wiring_for(const Json& request);

// What to tell the user if Claude Code runs each hook twice in `folder`; else empty.
std::string doubled_hooks_notice(const std::string& folder);

} // namespace wolf::claude
