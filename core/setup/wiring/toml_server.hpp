// Our MCP server as a table of an agent's TOML settings. These functions throw Refusal.
#pragma once

#include <openwolf/json.hpp>

#include <string>
#include <string_view>

namespace wolf::wiring {

// `file` is a "toml_server" file of a wiring description. A table of that name that is there
// already is the user's to tune, and stays as it is.
bool has_toml_server(std::string_view source, const Json& file);
std::string with_toml_server(std::string_view source, const Json& file);
// Only if it starts the server as we do. Its subtables go with it, since alone they are invalid.
std::string without_toml_server(std::string source, const Json& file);

} // namespace wolf::wiring
