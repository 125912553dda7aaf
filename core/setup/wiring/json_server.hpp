// Our MCP server as a member of an agent's JSON settings. These functions throw Refusal.
#pragma once

#include "setup/wiring/receipt.hpp"

#include <string>
#include <string_view>

namespace wolf::wiring {

// `file` is a "json_server" file of a wiring description. A member of that name that is there
// already is the user's to tune, and stays as it is.
bool has_json_server(std::string_view source, const Json& file);
std::string with_json_server(std::string source, const Json& file, Receipt& receipt);
// Only if it starts the server as we do.
std::string without_json_server(std::string source, const Json& file, const Receipt& receipt);

} // namespace wolf::wiring
