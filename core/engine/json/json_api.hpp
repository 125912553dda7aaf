#pragma once

#include <openwolf/json.hpp>

namespace wolf {

// Boost.JSON behind the ABI's table. Call this once before the first wolf::Json is used.
const wolf_json_api* start_json();

} // namespace wolf
