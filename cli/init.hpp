#pragma once

#include "engine/host/engine.hpp"

namespace wolf::cli {

// What `init` does, for the project that `engine` has open. An update also renews OPENWOLF.md,
// backs up before any change, and wires no further agent except in an older tool's project.
Result initialise(Engine& engine, const Json& arguments, bool is_update);

} // namespace wolf::cli
