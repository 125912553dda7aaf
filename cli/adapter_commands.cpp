#include "cli/command.hpp"
#include "cli/layout.hpp"
#include "setup/agents.hpp"
#include "setup/config_file.hpp"
#include "setup/mcp_wiring.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::cli {
namespace {

Result list_adapters(Engine& engine, const Json& arguments) {
  require_sound_config(engine);
  Json adapters = Json::array();
  std::vector<Row> rows;
  const bool global = arguments["global"].boolean() || !engine.has_project();
  for (const AdapterState& state :
       adapter_states(engine, global ? global_place() : project_place(engine.project()))) {
    adapters.push(to_json(state));
    rows.push_back(
        {state.adapter->name, std::string(summary_of(state)), state.adapter->description()});
  }
  return {adapters, table(rows)};
}

// An agent's wiring comes and goes with the server's entry in its settings.
std::vector<wiring::Agent> wiring_to_add(Engine& engine, const Place& place,
                                         const Manifest& adapter) {
  if (adapter.name == mcp_name) {
    return {mcp_wiring(wired_agents(adapter_states(engine, place)))};
  }
  std::vector<wiring::Agent> agents = {agent_of(engine, adapter, place)};
  if (is_mcp_enabled(engine, place)) {
    agents.push_back(mcp_wiring(agents));
  }
  return agents;
}

wiring::Plan plan_unwiring(Engine& engine, const Place& place, const Manifest& adapter) {
  const std::vector<AdapterState> states = adapter_states(engine, place);
  if (adapter.name == mcp_name) {
    // Also where an agent's hooks have been taken out by hand.
    std::vector<wiring::Agent> all;
    std::ranges::transform(states, std::back_inserter(all), &AdapterState::agent);
    return wiring::plan_unwiring(place.site, mcp_wiring(all), {});
  }
  std::vector<wiring::Agent> others = wired_agents(states);
  std::erase_if(others, [&](const wiring::Agent& other) { return other.name == adapter.name; });
  wiring::Agent agent = agent_of(engine, adapter, place);
  if (const Json server = agent.description["mcp"]; server.is_object()) {
    agent.description.set("files", agent.description["files"].push(server));
  }
  return wiring::plan_unwiring(place.site, agent, others);
}

Result switch_adapter(Engine& engine, const Json& arguments, bool enabled) {
  require_sound_config(engine);
  const Place place =
      arguments["global"].boolean() ? global_place() : project_place(engine.project());
  const Manifest& adapter = engine.catalog().get(PluginKind::adapter, arguments["name"].view());
  const std::vector<wiring::Agent> added =
      enabled ? wiring_to_add(engine, place, adapter) : std::vector<wiring::Agent>();
  const wiring::Plan plan =
      enabled ? wiring::plan_wiring(place.site, added) : plan_unwiring(engine, place, adapter);
  const bool dry_run = arguments["dry_run"].boolean();
  if (!dry_run) {
    wiring::apply(place.site, plan);
    // The switch also silences hooks that are wired globally, and keeps `init` from wiring again.
    if (!place.is_global || adapter.name == mcp_name) {
      switch_plugin(engine, adapter, enabled, place.is_global);
    }
    if (enabled) {
      prepare_for_hooks();
    }
  }
  const Result changes = describe_plan(plan, place, dry_run);
  const std::vector<std::string> notices = notices_of(added);
  return {Json::object({{"name", adapter.name},
                        {"enabled", enabled},
                        {"dry_run", dry_run},
                        {"files", changes.data},
                        {"notices", Json::array_of(notices)}}),
          text::format("{} {} {}\n{}{}", adapter.name, dry_run ? "would be" : "is",
                       enabled ? "enabled" : "disabled", changes.text, text::join(notices, "\n"))};
}

Command adapter_switch_command(bool enabled) {
  const Json spec = command_spec(
      text::format(R"(
      name = "adapters {0}"
      summary = "{1}"
      example = "openwolf adapters {0} claude"
      arguments = [
        {{ name = "name", positional = true, required = true, help = "The adapter." }},
        {{ name = "global", type = "flag", help = "In your own settings, for all projects." }},
        {{ name = "dry-run", type = "flag", help = "Only say what would change." }}])",
                   enabled ? "enable" : "disable",
                   enabled ? "Wire an agent to this project."
                           : "Remove our wiring from an agent's files, and nothing else."));
  return {spec, [enabled](Engine& engine, const Json& arguments) {
            return switch_adapter(engine, arguments, enabled);
          }};
}

} // namespace

std::vector<Command> adapter_commands() {
  return {{command_spec(R"(
      name = "adapters list"
      summary = "List the agents that openwolf can work with, and which are wired here."
      example = "openwolf adapters list --json"
      arguments = [{ name = "global", type = "flag", help = "Show the wiring in your own settings." }])"),
           list_adapters, true},
          adapter_switch_command(true),
          adapter_switch_command(false)};
}

} // namespace wolf::cli
