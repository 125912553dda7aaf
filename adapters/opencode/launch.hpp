#pragma once

#include "contracts/agent.hpp"

namespace wolf::opencode {

agent::LaunchCommand::Reply launch_command(const agent::LaunchCommand::Request& request,
                                           const std::string& plugin_folder);

} // namespace wolf::opencode
