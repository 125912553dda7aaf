#pragma once

#include "engine/project/project.hpp"

#include <openwolf/event.hpp>

namespace wolf {

// Before a write, completes `added` and `removed` from the file as it stands. Replacing "debug"
// with "log" can add `console.log(`, and only the whole line shows that.
void complete_edit(const Project& project, OwnedFile& file);

} // namespace wolf
