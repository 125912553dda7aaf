#pragma once

#include <openwolf/host.hpp>

#include <string>

namespace wolf::mcp {

// An MCP Bundle: a zip of a manifest, the program and its own plugins. It holds no project data.
Result write_bundle(Host host, const std::string& path);

} // namespace wolf::mcp
