#pragma once

#include <string>
#include <string_view>

namespace wolf {

// The running program, with symbolic links resolved.
const std::string& executable_path();
// Under the prefix that holds bin/openwolf, wherever that has been moved.
std::string installed_path(std::string_view relative);
// Under ~/.openwolf; empty if HOME is not set.
std::string user_path(std::string_view relative);

// Set in the process that does a hook's later work, and in the programs that it starts.
inline constexpr const char* later_variable = "OPENWOLF_LATER";

} // namespace wolf
