// Whether an agent has changed under its adapter, as far as its own files tell.
#pragma once

#include "engine/host/engine.hpp"

#include <string>
#include <vector>

namespace wolf::cli {

struct AgentCheck {
  std::string version{}; // Empty if it is not known.
  std::vector<std::string> problems{};
  std::vector<std::string> not_checked{};
};

// For an adapter that is wired. `last_hook` is in milliseconds since 1970, or 0.
AgentCheck check_agent(Engine& engine, const Manifest& adapter, int64_t last_hook);
// For an agent that is installed, and that the user has neither wired nor disabled.
AgentCheck check_unwired_agent(Engine& engine, const Manifest& adapter);

} // namespace wolf::cli
