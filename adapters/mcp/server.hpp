#pragma once

#include <openwolf/host.hpp>

namespace wolf::mcp {

// Answers one message a line, in order, until standard input ends.
void serve(Host host, const Json& arguments);

} // namespace wolf::mcp
