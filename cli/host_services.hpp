#pragma once

#include "host/engine.hpp"

namespace wolf::cli {

// Lets the engine's plugins call the services "host.*" of docs/sdk-reference.md.
void offer_host_services(Engine& engine);

} // namespace wolf::cli
