#pragma once

#include "adapters/opencode/database.hpp"

namespace wolf::opencode {

// The service `usage.read` of docs/adapter-services.md.
Json read_usage(const Database& database, const Json& request);

} // namespace wolf::opencode
