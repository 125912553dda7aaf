#pragma once

#include <openwolf/json.hpp>

namespace wolf::gemini {

Json wiring_for(const Json& request);

} // namespace wolf::gemini
