#include "setup/agents.hpp"
#include "setup/commands.hpp"
#include "setup/config_file.hpp"
#include "setup/context/choosing.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf {
namespace {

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

wiring::Plan plan_to_switch_off(Engine& engine, const Place& place, const Manifest& adapter) {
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

} // namespace

Result switch_adapter(bool enabled, Engine& engine, const Json& arguments) {
  require_sound_config(engine);
  const Place place = place_for(engine, arguments["global"].boolean());
  const Manifest& adapter = engine.catalog().get(PluginKind::adapter, arguments["name"].view());
  const bool dry_run = arguments["dry_run"].boolean();
  const std::vector<wiring::Agent> added =
      enabled ? wiring_to_add(engine, place, adapter) : std::vector<wiring::Agent>();
  const wiring::Plan plan =
      enabled ? wiring::plan_wiring(place.site, added) : plan_to_switch_off(engine, place, adapter);
  Result changes = describe_plan(plan, place, dry_run);
  std::vector<std::string> notices = notices_of(added);
  if (!dry_run) {
    wiring::apply(place.site, plan);
    // The switch also silences hooks that are wired globally, and keeps `init` from wiring again.
    if (!place.is_global || adapter.name == mcp_name) {
      switch_plugin(engine, adapter, enabled, place.is_global);
    }
    if (enabled) {
      prepare_for_hooks();
    }
    renew_context(engine, changes, notices);
  }
  return {Json::object({{"name", adapter.name},
                        {"enabled", enabled},
                        {"dry_run", dry_run},
                        {"files", changes.data},
                        {"notices", Json::array_of(notices)}}),
          text::format("{} {} {}\n{}{}", adapter.name, dry_run ? "would be" : "is",
                       enabled ? "enabled" : "disabled", changes.text, text::join(notices, "\n"))};
}

} // namespace wolf
