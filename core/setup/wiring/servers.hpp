// Our MCP server in an agent's JSON or TOML settings. `file` is a "json_server" or "toml_server"
// file of a wiring description. An entry of that name that is there already is the user's to tune:
// it stays as it is, and goes only if it starts the server as we do. These functions throw Refusal.
#pragma once

#include "setup/wiring/receipt.hpp"

#include <string>
#include <string_view>

namespace wolf::wiring {

bool has_json_server(std::string_view source, const Json& file);
std::string with_json_server(std::string source, const Json& file, Receipt& receipt);
std::string without_json_server(std::string source, const Json& file, const Receipt& receipt);

bool has_toml_server(std::string_view source, const Json& file);
std::string with_toml_server(std::string_view source, const Json& file);
// Its subtables go with it, since alone they are invalid.
std::string without_toml_server(std::string source, const Json& file);

} // namespace wolf::wiring
