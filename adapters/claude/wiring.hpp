#pragma once

#include <openwolf/json.hpp>

namespace wolf::claude {

Json wiring_for(const Json& request);

} // namespace wolf::claude
