// Which files a Python or Node program that a command spells out plainly writes or deletes.
#pragma once

#include "util/shell/commands.hpp"

#include <string>
#include <vector>

namespace wolf::cerebrum {

// Only a path that is one literal counts, or a variable that was last given one.
std::vector<std::string> changed_by_inline_program(const shell::Command& command);

} // namespace wolf::cerebrum
