// The mcp adapter has no agent and no file of its own. Its wiring is an entry in the settings of
// each wired agent, at the place that the agent's adapter describes.
#pragma once

#include "setup/agents.hpp"

#include <vector>

namespace wolf {

inline constexpr std::string_view mcp_name = "mcp";

// {command, args}: starts the server, and finds the program as a hook does.
Json mcp_launch();
// The server's wiring for these agents.
wiring::Agent mcp_wiring(const std::vector<wiring::Agent>& agents);
bool is_mcp_enabled(const Engine& engine, const Place& place);

} // namespace wolf
