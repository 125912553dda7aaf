// Edits of a valid TOML text that keep its comments, order, line ends and BOM. Names match in any
// letter case, and `table` is empty for the top level.
#pragma once

#include <openwolf/json.hpp>

#include <string>
#include <string_view>

namespace wolf {

// `value` is a boolean, a number, a string or a list of strings. A new key goes right after its
// commented-out default, if the table has one.
std::string with_toml_value(std::string_view text, std::string_view table, std::string_view key,
                            const Json& value);
std::string without_toml_value(std::string_view text, std::string_view table, std::string_view key);

} // namespace wolf
