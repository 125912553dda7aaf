#pragma once

#include <openwolf/host.hpp>

#include <string>

namespace wolf::mcp {

// Answers one message a line, in order, until standard input ends.
void serve(Host host, const Json& arguments);
// An MCP Bundle: a zip of a manifest, the program and its own plugins. It holds no project data.
Result write_bundle(Host host, const std::string& path);

} // namespace wolf::mcp
