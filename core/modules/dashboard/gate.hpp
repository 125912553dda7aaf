// Who may ask. A page of another site can make the browser send requests to loopback, and another
// user of the machine can connect to it.
#pragma once

#include "util/server/server.hpp"

#include <string_view>

namespace wolf::dashboard {

server::Response refusal(int status, std::string_view cause);

// For every request: its Host, its Origin, and a path that climbs.
std::optional<server::Response> check_source(const server::Request& request);
bool has_token(const server::Request& request, std::string_view token);
// Takes as long wherever they differ. An empty secret matches nothing.
bool is_secret(std::string_view given, std::string_view secret);

} // namespace wolf::dashboard
