#pragma once

#include <openwolf/abi.h>

#include <string>

namespace wolf {

// Loads a plugin's shared library for the rest of the process, and gives its entry point. Throws
// Error naming the library and the cause.
wolf_plugin load_library(const std::string& path);

} // namespace wolf
