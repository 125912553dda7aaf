#include "cli/command.hpp"
#include "cli/layout.hpp"
#include "setup/agents.hpp"
#include "setup/commands.hpp"
#include "setup/config_file.hpp"
#include "util/text/format.hpp"

namespace wolf::cli {
namespace {

Result list_adapters(Engine& engine, const Json& arguments) {
  require_sound_config(engine);
  Json adapters = Json::array();
  std::vector<Row> rows;
  const bool global = arguments["global"].boolean() || !engine.has_project();
  for (const AdapterState& state : adapter_states(engine, place_for(engine, global))) {
    adapters.push(to_json(state));
    rows.push_back(
        {state.adapter->name, std::string(summary_of(state)), state.adapter->description()});
  }
  return {adapters, table(rows)};
}

Command adapter_switch_command(bool enabled) {
  const Json spec = command_spec(
      text::format(R"(
      name = "adapters {0}"
      group = "setup"
      summary = "{1}"
      example = "openwolf adapters {0} claude"
      arguments = [
        {{ name = "name", positional = true, required = true, help = "The adapter." }},
        {{ name = "global", type = "flag", help = "In your own settings, for all projects." }},
        {{ name = "dry-run", type = "flag", help = "Only say what would change." }}])",
                   enabled ? "enable" : "disable",
                   enabled ? "Wire an agent to this project."
                           : "Remove openwolf's wiring from an agent's files, and nothing else."));
  return {spec, std::bind_front(switch_adapter, enabled)};
}

} // namespace

std::vector<Command> adapter_commands() {
  return {{command_spec(R"(
      name = "adapters list"
      group = "setup"
      summary = "List the agents that openwolf can work with, and which are wired here."
      example = "openwolf adapters list --json"
      arguments = [{ name = "global", type = "flag", help = "Show the wiring in your own settings." }])"),
           list_adapters, true},
          adapter_switch_command(true),
          adapter_switch_command(false)};
}

} // namespace wolf::cli
