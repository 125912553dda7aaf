// For an agent that runs both the user's hooks and the project's, so that one of them has to stand
// back. The user's are told by a variable that their command sets.
#pragma once

#include <openwolf/json.hpp>

#include <string>

namespace wolf::agent {

// The commands of a request to `describe_wiring`, which set that variable if its scope is global.
std::string posix_command(const Json& request);
std::string powershell_command(const Json& request);

bool is_global_hook();
// Whether this is a project's hook, and `global_file` holds one of the user's.
bool is_left_to_hook_in(const std::string& global_file);

} // namespace wolf::agent
