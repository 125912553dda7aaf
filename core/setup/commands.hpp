// What the commands that set things up do. `arguments` are those of the command.
#pragma once

#include "engine/host/engine.hpp"
#include "util/platform/launch.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wolf {

struct Initialised {
  Json data;                          // What `init --json` prints.
  std::string changes;                // A line for each file of the agents.
  std::vector<std::string> summaries; // What the modules did.
  bool is_clone = false;              // The setup is committed, so no file in git was changed.
};

// `init`, or `update`, for the project that `engine` has open. An update also renews OPENWOLF.md,
// backs up before any change, and wires no further agent except in an older tool's project.
Initialised initialise(Engine& engine, const Json& arguments, bool is_update);

// None if the project of the registry's entry is gone, or has no notes any more.
std::optional<Project> project_at(const Json& entry);
// The entries whose name or path holds `part`. Throws Error if that names none.
std::vector<Json> projects_to_update(const Engine& engine, std::string_view part);
// Gives the roots that it removed.
std::vector<std::string> unregister(const Engine& engine, const Json& arguments);

// The data is what `uninstall --json` prints; the text has a line for each file of the agents.
Result remove_setup(Engine& engine, const Json& arguments);
// `adapters enable` and `adapters disable`.
Result switch_adapter(bool enabled, Engine& engine, const Json& arguments);

struct PlannedLaunch {
  platform::Launch launch;
  std::string notice;
};

// For `run`. In a folder without .wolf/ it opens the project that all such folders share.
PlannedLaunch plan_launch(Engine& engine, const Json& arguments);
// Waits for the agent and gives its status. `failures` gets those of the modules that run
// afterwards, by name.
int run_launch(Engine& engine, const platform::Launch& launch, Json& failures);

Result new_plugin(Engine& engine, const Json& arguments);
Result install_plugin(Engine& engine, const Json& arguments);
Result remove_plugin(Engine& engine, const Json& arguments);

} // namespace wolf
