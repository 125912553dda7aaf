#pragma once

#include "cli/command.hpp"

namespace wolf::cli {

// Enough commands for a line that starts with this word. Reading the host's own would cost a
// plugin's quick command a fifth of its instructions.
std::vector<Command> commands_for(const Catalog& catalog, std::string_view first_word);

} // namespace wolf::cli
