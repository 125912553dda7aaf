// What `init` does, and `update` in each project.
#pragma once

#include "engine/host/engine.hpp"

#include <string>
#include <vector>

namespace wolf {

struct Initialised {
  Json data;                          // What `init --json` prints.
  std::string changes;                // A line for each file of the agents.
  std::vector<std::string> summaries; // What the modules did.
  bool is_clone = false;              // The setup is committed, so no file in git was changed.
};

// For the project that `engine` has open. An update also renews OPENWOLF.md, backs up before any
// change, and wires no further agent except in an older tool's project.
Initialised initialise(Engine& engine, const Json& arguments, bool is_update);

} // namespace wolf
