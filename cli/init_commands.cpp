#include "cli/agents.hpp"
#include "cli/command.hpp"
#include "cli/config_file.hpp"
#include "cli/version.hpp"
#include "cli/wolf_folder.hpp"
#include "lib/platform/files.hpp"
#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"
#include "project/registry.hpp"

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
std::vector<wiring::Agent> agents_to_wire(Engine& engine,
                                          const std::vector<const Manifest*>& named) {
  std::vector<wiring::Agent> agents;
  agents.reserve(named.size());
  for (const Manifest* adapter : named) {
    agents.push_back(agent_of(engine, *adapter, engine.project()));
  }
  if (named.empty()) {
    for (const AdapterState& state : adapter_states(engine)) {
      if (state.is_enabled() ||
          (state.switched_on && state.agent.description["detected"].boolean())) {
        agents.push_back(state.agent);
      }
    }
  }
  return agents;
}

struct Setup {
  std::vector<std::string> created;
  std::vector<std::string> summaries;
  std::vector<std::string> problems;
};

// Runs after the wiring, so that the scan sees the instruction files as they will stay.
void start_modules(Engine& engine, Setup& setup) {
  Json failures;
  for (const Json& result : engine.collect("init", Json::object(), &failures).items()) {
    std::ranges::copy(result["created"].strings(), std::back_inserter(setup.created));
    if (!result["summary"].view().empty()) {
      setup.summaries.push_back(engine.redact(result["summary"].view()));
    }
  }
  for (const auto& [module, message] : failures.members()) {
    setup.problems.push_back(text::format("{}: {}", module, message.view()));
  }
}

Setup set_up(Engine& engine, const wiring::Plan& plan, const std::vector<const Manifest*>& named) {
  const Project project = engine.project();
  platform::make_folders(project.wolf_path());
  engine.open(project);
  Setup setup{create_host_files(engine), {}, {}};
  wiring::apply(site_of(project), plan);
  for (const Manifest* adapter : named) {
    switch_plugin(engine, *adapter, true, false);
  }
  start_modules(engine, setup);
  try {
    link_launcher();
    register_project(project, version());
  } catch (const Error& error) {
    setup.problems.emplace_back(error.what());
  }
  return setup;
}

std::string indented(const std::vector<std::string>& lines, std::string_view prefix) {
  std::string text;
  for (const std::string& line : lines) {
    text.append(prefix).append(line).append("\n");
  }
  return text;
}

Result init(Engine& engine, const Json& arguments) {
  const Project project = choose_project(".");
  engine.open(project);
  require_sound_config(engine);
  const std::vector<const Manifest*> named = named_adapters(engine, arguments["agent"]);
  const std::vector<wiring::Agent> agents = agents_to_wire(engine, named);
  // Planned first: if an agent's files cannot be merged, nothing at all is changed.
  const wiring::Plan plan = wiring::plan_wiring(site_of(project), agents);

  const bool dry_run = arguments["dry_run"].boolean();
  const bool is_new = !project.is_set_up();
  const Setup setup = dry_run ? Setup{} : set_up(engine, plan, named);
  const Result changes = describe_plan(plan, project, dry_run);
  const std::vector<std::string> notices = notices_of(agents);
  std::vector<std::string> names;
  std::ranges::transform(agents, std::back_inserter(names), &wiring::Agent::name);

  std::string text =
      text::format("openwolf {} {}\n", dry_run ? "would set up" : "is set up in", project.root());
  if (dry_run && is_new) {
    text += "  would create .wolf/\n";
  } else if (!setup.created.empty()) {
    text += text::format("  created in .wolf/: {}\n", text::join(setup.created, ", "));
  }
  text += changes.text + indented(setup.summaries, "  ");
  text += names.empty() ? "No agent is wired; see `openwolf adapters list`.\n"
                        : text::format("Agents: {}\n", text::join(names, ", "));
  text += indented(notices, "Note: ") + indented(setup.problems, "Problem: ");
  return {Json::object({{"root", project.root()},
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
        { name = "dry-run", type = "flag", help = "Only say what would change." }])"),
           init}};
}

} // namespace wolf::cli
