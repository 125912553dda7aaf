// Written from VS Code's hooks reference and the tools in its source, and not run against VS Code.
#pragma once

#include <openwolf/event.hpp>
#include <openwolf/json.hpp>

#include <vector>

namespace wolf::vscode {

// Copilot CLI runs every file in the hooks folders, ours for VS Code too.
bool is_from_copilot_cli(const Json& payload);
// With the session and the hook under one name each, of the two that the documentation has had.
Json with_usual_names(Json payload);
std::vector<OwnedEvent> events_of(const Json& payload);

Json wiring_for(const Json& request);
// Whether this is the user's hook, and the workspace in `folder` has its own.
bool is_left_to_workspace_hook(const std::string& folder);

} // namespace wolf::vscode
