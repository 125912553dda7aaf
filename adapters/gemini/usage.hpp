#pragma once

#include <openwolf/json.hpp>

namespace wolf::gemini {

// The service `usage.read` of docs/adapter-services.md.
Json read_usage(const Json& request);

} // namespace wolf::gemini
