#pragma once

#include <openwolf/json.hpp>

namespace wolf::opencode {

Json launch_command(const Json& request, const std::string& plugin_folder);

} // namespace wolf::opencode
