#pragma once

#include "engine/host/engine.hpp"

#include <functional>
#include <string_view>
#include <vector>

namespace wolf::cli {

// `spec` has the form of a manifest's [[commands]] entry, for the host's commands too.
struct Command {
  Json spec;
  std::function<Result(Engine&, const Json& arguments)> run;
  // It calls plugins and changes nothing, so it can start again without one that crashes.
  bool restartable = false;
};

// Reads a [[commands]] entry from TOML.
Json command_spec(std::string_view toml);

std::vector<Command> init_commands();
std::vector<Command> manual_commands();
std::vector<Command> status_commands();
std::vector<Command> adapter_commands();
std::vector<Command> config_commands();
std::vector<Command> plugin_commands();
std::vector<Command> launch_commands();
std::vector<Command> context_commands();

// The host's own commands, then every plugin's.
std::vector<Command> all_commands(const Catalog& catalog);
// Enough commands for a line that starts with this word. Reading the host's own would cost a
// plugin's quick command a fifth of its instructions.
std::vector<Command> commands_for(const Catalog& catalog, std::string_view first_word);
// Runs a plugin's command or service for someone outside, so the result is filtered.
Result run_in_plugin(Engine& engine, const Manifest& plugin, std::string_view name,
                     const Json& arguments);

} // namespace wolf::cli
