#pragma once

#include "project/project.hpp"

#include <string_view>

namespace wolf {

// Adds the project to ~/.openwolf/registry.json, keeping all else that the file holds. Throws
// Error, and leaves the file alone, if it does not parse.
void register_project(const Project& project, std::string_view version);

} // namespace wolf
