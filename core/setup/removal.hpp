// What `uninstall` does.
#pragma once

#include "engine/host/engine.hpp"

namespace wolf {

// The data is what `uninstall --json` prints; the text has a line for each file of the agents.
Result remove_setup(Engine& engine, const Json& arguments);

} // namespace wolf
