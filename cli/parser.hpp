#pragma once

#include "cli/command.hpp"

#include <string>
#include <vector>

namespace wolf::cli {

struct Invocation {
  const Command* command = nullptr; // Null if `help` is all that was asked for.
  Json arguments{};
  bool json = false;
  std::string help{};
};

// Of two commands with one name, the first counts. Throws Error for a wrong command line.
Invocation parse_command_line(const std::vector<Command>& commands, std::vector<std::string> words);

} // namespace wolf::cli
