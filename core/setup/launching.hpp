// What `run` does: starts an agent with openwolf attached for one launch.
#pragma once

#include "engine/host/engine.hpp"
#include "util/platform/launch.hpp"

#include <string>

namespace wolf {

struct PlannedLaunch {
  platform::Launch launch;
  std::string notice;
};

// Takes the arguments of `run`. In a folder without .wolf/ it opens the project that all such
// folders share.
PlannedLaunch plan_launch(Engine& engine, const Json& arguments);
// Waits for the agent and gives its status. `failures` gets those of the modules that run
// afterwards, by name.
int run_launch(Engine& engine, const platform::Launch& launch, Json& failures);

} // namespace wolf
