#pragma once

#include "engine/host/engine.hpp"

namespace wolf::cli {

// Lets the engine's plugins call the services "host.*" of docs/sdk-reference.md.
void offer_host_services(Engine& engine);
// For --json: `host.print` then prints its data, if it has any, and sets `has_printed`.
void offer_host_services_as_json(Engine& engine, bool& has_printed);

} // namespace wolf::cli
