#pragma once

#include "util/shell/commands.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace wolf::cerebrum {

// A command line, parsed once for all the rules.
struct Script {
  explicit Script(std::string_view text);

  std::vector<shell::Command> commands;
  bool has_pipe = false;
};

// Matches what a shell would run, not what a command line merely mentions.
class ForbiddenCommand {
public:
  explicit ForbiddenCommand(std::string_view text) : pattern_(text) {}

  bool is_valid() const { return !pattern_.commands.empty(); }
  bool is_run_by(const Script& script) const;

private:
  Script pattern_;
};

} // namespace wolf::cerebrum
