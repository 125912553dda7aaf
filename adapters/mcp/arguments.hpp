// The `arguments` of a manifest's [[tools]] entry.
#pragma once

#include <openwolf/json.hpp>

namespace wolf::mcp {

Json input_schema(const Json& declared);
// The declared ones of `given`, with their defaults. Throws Error naming one that does not fit.
Json checked_arguments(const Json& declared, const Json& given);

} // namespace wolf::mcp
