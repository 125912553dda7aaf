#pragma once

#include <openwolf/json.hpp>

namespace wolf::claude {

// The service `usage.read` of docs/adapter-services.md.
Json read_usage(const Json& request);

} // namespace wolf::claude
