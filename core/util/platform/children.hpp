// For a server that starts other programs.
#pragma once

#include <optional>

namespace wolf::platform {

// Programs started from now on do not inherit the descriptor.
void keep_from_children(int descriptor);
// Reaps a child of `start_child` that has ended. 128 plus the signal, if one ended it.
std::optional<int> exit_code_if_ended(int child);

} // namespace wolf::platform
