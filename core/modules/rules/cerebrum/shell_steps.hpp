// Follows a script's `cd` and variables, to learn where each command runs and which of the files
// that it names it changes.
#pragma once

#include "util/shell/commands.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::cerebrum {

// Paths are absolute.
struct Target {
  std::string path{};
  std::string tree{}; // If set, each file in this folder stands for its namesake under `path`.
  std::string name{}; // If set, only those of them whose path has a part that matches this glob.
};

struct Step {
  std::optional<std::string> folder{}; // None if it cannot be known.
  std::vector<Target> targets{};
};

// One for each command. `folder` is where the script starts.
std::vector<Step> steps_of(const std::vector<shell::Command>& commands, const std::string& folder);

// As the shell matches one part of a path.
bool name_matches(std::string_view glob, std::string_view name);

} // namespace wolf::cerebrum
