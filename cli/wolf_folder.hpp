#pragma once

#include "host/engine.hpp"

#include <string>
#include <vector>

namespace wolf::cli {

// Writes those of the host's own files under .wolf/ that are missing, and gives their names.
std::vector<std::string> create_host_files(Engine& engine);

} // namespace wolf::cli
