// Paths as people give them: from the current folder or, as `find` prints them, from the root.
#pragma once

#include "modules/index/symbols/workspace.hpp"

namespace wolf::symbols {

// From the root. Throws Error if nothing is there, or it lies outside the project.
std::string project_path(Host host, const std::string& given);
// The same for a file that the index holds.
std::string indexed_path(const Workspace& workspace, const std::string& given);

} // namespace wolf::symbols
