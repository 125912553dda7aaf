#pragma once

#include <openwolf/host.hpp>

namespace wolf::codex {

Json wiring_for(Host host, const Json& request);

// Codex runs the project's hook and the user's global one alike, so the project's stands back.
bool is_left_to_global_hook();

} // namespace wolf::codex
