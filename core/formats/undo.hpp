#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wolf::knowledge {

// The line that ends a command which rewrote these notes after a backup. Its command puts back no
// other file, so later work there stays.
std::string how_to_undo(std::string_view backup, const std::vector<std::string>& notes);

} // namespace wolf::knowledge
