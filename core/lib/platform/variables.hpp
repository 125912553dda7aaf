#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wolf::platform {

// The rest of the name of each environment variable that starts with `prefix`.
std::vector<std::string> variables_after(std::string_view prefix);

} // namespace wolf::platform
