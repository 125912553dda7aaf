#pragma once

#include "engine/project/project.hpp"

#include <openwolf/json.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf {

// The entries of ~/.openwolf/registry.json. Throws Error if it does not parse.
Json registered_projects();

// Adds the project to ~/.openwolf/registry.json, keeping all else that the file holds. Throws
// Error, and leaves the file alone, if it does not parse.
void register_project(const Project& project, std::string_view version);

// `root` has its links resolved; an older tool's entry may not.
bool is_entry_of(const Json& entry, const std::string& root);
// Removes the chosen entries, and gives their roots.
std::vector<std::string> unregister_projects(const std::function<bool(const Json&)>& is_chosen,
                                             bool dry_run);

} // namespace wolf
