#pragma once

#include <string>
#include <string_view>

namespace wolf::text {

// Without a terminal's escape sequences.
std::string without_colours(std::string_view text);

} // namespace wolf::text
