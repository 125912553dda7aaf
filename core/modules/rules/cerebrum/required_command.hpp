// Where a script runs the command of a rule's `run`, and whether its failure would show.
#pragma once

#include "util/shell/commands.hpp"

#include <string_view>
#include <vector>

namespace wolf::cerebrum {

// The commands of a script from `first` to `last`.
struct Stretch {
  size_t first = 0;
  size_t last = 0;
};

// Further flags are fine, but no further operand: `pytest one_test.py` is not `pytest`.
std::vector<Stretch> runs_of(std::string_view required,
                             const std::vector<shell::Command>& commands);

// Whether the command at `next` runs only after `run` has passed. The position after the last
// command stands for the script's exit with 0.
bool must_pass(const std::vector<shell::Command>& commands, Stretch run, size_t next);

// For a run that need not pass: what keeps its exit status from being seen, as words for the agent.
std::string_view what_hides_status(const std::vector<shell::Command>& commands, Stretch run);

} // namespace wolf::cerebrum
