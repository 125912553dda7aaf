// The ways in which people write "on" and "off", of which TOML takes only true and false.
#pragma once

#include <openwolf/json.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace wolf {

// Reads false, "False", "no", "off" and 0, and their opposites. None for any other value.
std::optional<bool> switch_meant_by(const Json& value);

// `toml` with quotes around each bare value such as False or no, so that it parses.
std::string with_switches_quoted(std::string_view toml);

// Whether `toml`, which need not parse, has a line that switches something off and that `known`
// lacks.
bool has_new_opt_out(std::string_view toml, std::string_view known);

} // namespace wolf
