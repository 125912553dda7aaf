// The registered projects, as `update` and `unregister` see them.
#pragma once

#include "engine/host/engine.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wolf {

// None if the entry's project is gone, or has no notes any more.
std::optional<Project> project_at(const Json& entry);
// The entries whose name or path holds `part`. Throws Error if that names none.
std::vector<Json> projects_to_update(const Engine& engine, std::string_view part);
// Takes the arguments of `unregister`, and gives the roots that it removed.
std::vector<std::string> unregister(const Engine& engine, const Json& arguments);

} // namespace wolf
