#pragma once

#include <openwolf/json.hpp>

#include <string_view>

namespace wolf {

// Dates and times become strings. Throws Error with the line and the cause.
Json parse_toml(std::string_view text);
// The same, but null for a text of only comments and empty tables, as `init` writes it.
Json parse_toml_values(std::string_view text);

} // namespace wolf
