#pragma once

#include <openwolf/json.hpp>

#include <string>

namespace wolf::opencode {

// `plugin_folder` holds openwolf.js.
Json wiring_for(const Json& request, const std::string& plugin_folder);

} // namespace wolf::opencode
