// What `adapters enable` and `adapters disable` do.
#pragma once

#include "setup/agents.hpp"

#include <string>
#include <vector>

namespace wolf {

struct Switched {
  Result changes; // From `describe_plan`.
  std::vector<std::string> notices;
};

Switched switch_wiring(Engine& engine, const Place& place, const Manifest& adapter, bool enabled,
                       bool dry_run);

} // namespace wolf
