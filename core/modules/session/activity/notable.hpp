#pragma once

#include <string_view>

namespace wolf::activity {

// Whether the script commits, installs, builds, tests or deploys, and does not merely mention it.
bool is_notable(std::string_view script);

} // namespace wolf::activity
