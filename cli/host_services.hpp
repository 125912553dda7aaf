#pragma once

#include "engine/host/engine.hpp"

namespace wolf::cli {

// Lets the engine's plugins call the services "host.*" of docs/sdk-reference.md.
// `has_printed` is given for --json: `host.print` then prints its data, if it has any, and sets it.
void offer_host_services(Engine& engine, bool* has_printed = nullptr);

} // namespace wolf::cli
