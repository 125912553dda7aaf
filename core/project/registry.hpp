#pragma once

#include "project/project.hpp"

#include <openwolf/json.hpp>

#include <string_view>

namespace wolf {

// The entries of ~/.openwolf/registry.json. Throws Error if it does not parse.
Json registered_projects();

// Adds the project to ~/.openwolf/registry.json, keeping all else that the file holds. Throws
// Error, and leaves the file alone, if it does not parse.
void register_project(const Project& project, std::string_view version);

} // namespace wolf
