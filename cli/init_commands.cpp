#include "cli/agents.hpp"
#include "cli/command.hpp"
#include "cli/config_file.hpp"
#include "cli/layout.hpp"
#include "cli/mcp_wiring.hpp"
#include "cli/setup.hpp"
#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"

#include <algorithm>

namespace wolf::cli {
namespace {

std::vector<const Manifest*> named_adapters(const Engine& engine, const Json& names) {
  std::vector<const Manifest*> adapters;
  for (const std::string& listed : names.strings()) {
    for (const std::string_view name : text::split(listed, ',')) {
      if (name == "all") {
        return engine.catalog().of_kind(PluginKind::adapter);
      }
      const Manifest* adapter = &engine.catalog().get(PluginKind::adapter, name);
      if (std::ranges::find(adapters, adapter) == adapters.end()) {
        adapters.push_back(adapter);
      }
    }
  }
  return adapters;
}

// The named agents; else those that are detected or wired already, unless they are disabled.
std::vector<wiring::Agent> agents_to_wire(Engine& engine, const Place& place,
                                          const std::vector<const Manifest*>& named) {
  std::vector<wiring::Agent> agents;
  agents.reserve(named.size());
  for (const Manifest* adapter : named) {
    if (adapter->name != mcp_name) {
      agents.push_back(agent_of(engine, *adapter, place));
    }
  }
  if (agents.empty()) {
    for (const AdapterState& state : adapter_states(engine, place)) {
      const bool detected = state.switched_on && state.agent.description["detected"].boolean();
      if (state.adapter->name != mcp_name && (state.is_wired_here() || detected)) {
        agents.push_back(state.agent);
      }
    }
  }
  return agents;
}

std::vector<wiring::Agent> with_server(const Engine& engine, const Place& place,
                                       const std::vector<const Manifest*>& named,
                                       std::vector<wiring::Agent> agents) {
  if (is_mcp_enabled(engine, place) || std::ranges::count(named, mcp_name, &Manifest::name) > 0) {
    agents.push_back(mcp_wiring(agents));
  }
  return agents;
}

Setup set_up(Engine& engine, const Place& place, const wiring::Plan& plan,
             const std::vector<const Manifest*>& named) {
  Setup setup;
  if (place.is_global) {
    wiring::apply(place.site, plan);
  } else {
    create_wolf_folder(engine, engine.project(), setup);
    wiring::apply(place.site, plan);
    for (const Manifest* adapter : named) {
      switch_plugin(engine, *adapter, true, false);
    }
    // After the wiring, so that the scan sees the instruction files as they will stay.
    start_project(engine, Json::object(), setup);
  }
  prepare_for_hooks();
  return setup;
}

Result init(Engine& engine, const Json& arguments) {
  const bool global = arguments["global"].boolean();
  const bool dry_run = arguments["dry_run"].boolean();
  engine.open(global ? std::nullopt : std::optional(choose_project(".")));
  require_sound_config(engine);
  const Place place = global ? global_place() : project_place(engine.project());
  const std::vector<const Manifest*> named = named_adapters(engine, arguments["agent"]);
  const std::vector<wiring::Agent> agents = agents_to_wire(engine, place, named);
  const std::vector<wiring::Agent> wired = with_server(engine, place, named, agents);
  // Planned first: if an agent's files cannot be merged, nothing at all is changed.
  const wiring::Plan plan = wiring::plan_wiring(place.site, wired);

  std::string text = text::format("openwolf {} {}\n", dry_run ? "would be set up" : "is set up",
                                  global ? "for all your projects" : "in " + place.site.root);
  if (dry_run && !global && !engine.project().is_set_up()) {
    text += "  would create .wolf/\n";
  }
  const Setup setup = dry_run ? Setup{} : set_up(engine, place, plan, named);
  if (!setup.created.empty()) {
    text += text::format("  created in .wolf/: {}\n", text::join(setup.created, ", "));
  }
  const Result changes = describe_plan(plan, place, dry_run);
  std::vector<std::string> notices = notices_of(wired);
  if (global && !engine.shared_config()["auto_init"].boolean()) {
    notices.emplace_back(
        "Hooks act in projects that have a .wolf/ folder. To give each git project one on "
        "first use, run `openwolf config set --global auto_init true`.");
  }
  std::vector<std::string> names;
  std::ranges::transform(agents, std::back_inserter(names), &wiring::Agent::name);
  text += changes.text + prefixed(setup.summaries, "  ");
  text += names.empty() ? "No agent is wired; see `openwolf adapters list`.\n"
                        : text::format("Agents: {}\n", text::join(names, ", "));
  text += prefixed(notices, "Note: ") + prefixed(setup.problems, "Problem: ");
  return {Json::object({{"root", global ? Json() : place.site.root},
                        {"dry_run", dry_run},
                        {"agents", Json::array_of(names)},
                        {"created", Json::array_of(setup.created)},
                        {"files", changes.data},
                        {"notices", Json::array_of(notices)},
                        {"problems", Json::array_of(setup.problems)}}),
          text, !setup.problems.empty()};
}

} // namespace

std::vector<Command> init_commands() {
  return {{command_spec(R"(
      name = "init"
      summary = "Create .wolf/, index the project and wire its agents. Safe to repeat."
      example = "openwolf init --agent claude"
      arguments = [
        { name = "agent", type = "list", greedy = true, value_name = "NAME", help = "The agents to wire, or 'all'; by default those that are detected." },
        { name = "global", type = "flag", help = "Wire the agents once, in your own settings, for all projects." },
        { name = "dry-run", type = "flag", help = "Only say what would change." }])"),
           init}};
}

} // namespace wolf::cli
