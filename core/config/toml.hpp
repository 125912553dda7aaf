#pragma once

#include <openwolf/json.hpp>

#include <string_view>

namespace wolf {

// Dates and times become strings. Throws Error with the line and the cause.
Json parse_toml(std::string_view text);

} // namespace wolf
