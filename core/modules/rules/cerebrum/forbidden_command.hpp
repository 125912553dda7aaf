#pragma once

#include "util/shell/commands.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace wolf::cerebrum {

// A command line, parsed once for all the rules.
struct Script {
  explicit Script(std::string_view text, bool with_launchers = true);

  std::vector<shell::Command> commands;
  bool has_pipe = false;
};

// Matches what a shell would run, not what a command line merely mentions.
class ForbiddenCommand {
public:
  // One that starts with a cmdlet, such as Remove-Item, is read as PowerShell.
  explicit ForbiddenCommand(std::string_view text);

  bool is_valid() const { return !pattern_.commands.empty(); }
  // Also through a launcher, unless the rule's own words advise that one, as in "Use `uv run`".
  bool is_run_by(const Script& script, std::string_view rule = "") const;

private:
  Script pattern_;
};

} // namespace wolf::cerebrum
