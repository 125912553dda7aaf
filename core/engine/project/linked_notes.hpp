// A clone can make .wolf a link, and so choose where we read and write.
#pragma once

#include "engine/project/project.hpp"

#include <string>

namespace wolf {

// Why this project's .wolf is not used; empty if it may be.
std::string refusal_of_link(const Project& project);

} // namespace wolf
