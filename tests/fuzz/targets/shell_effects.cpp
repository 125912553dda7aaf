// What is read out of a parsed script: what it launches, prints, changes and must pass.
#include "fuzz/target.hpp"
#include "modules/rules/cerebrum/inline_programs.hpp"
#include "modules/rules/cerebrum/required_command.hpp"
#include "modules/rules/cerebrum/shell_steps.hpp"
#include "util/shell/commands.hpp"
#include "util/shell/effects.hpp"

namespace wolf::fuzz {

void check(std::string_view input) {
  const auto [required, script] = head_and_rest(input);
  shell::effects_of(script);
  shell::printed_paths(script);
  const std::vector<shell::Command> commands = shell::parse_with_launchers(script);
  // Not a real folder, so that no glob finds a file.
  const std::vector<cerebrum::Step> steps = cerebrum::steps_of(commands, "/no/such/project");
  require(steps.size() == commands.size(), "each command is a step");
  for (const shell::Command& command : commands) {
    cerebrum::changed_by_inline_program(command);
  }
  const std::vector<cerebrum::Stretch> runs = cerebrum::runs_of(required, commands);
  for (const cerebrum::Stretch run : runs) {
    require(run.first <= run.last && run.last < commands.size(), "a run lies within its script");
  }
  if (!runs.empty() && !cerebrum::must_pass(commands, runs.back(), commands.size())) {
    cerebrum::what_hides_status(commands, runs.back());
  }
}

} // namespace wolf::fuzz
