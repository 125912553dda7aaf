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

} // namespace wolf
