#include "setup/agents.hpp"

#include "engine/host/adapter_calls.hpp"
#include "engine/project/locations.hpp"
#include "setup/wiring/hook_lines.hpp"
#include "setup/wolf_folder.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/programs.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <map>
#include <set>

namespace wolf {
namespace {

// Sent with every request, so every word costs.
constexpr std::string_view instructions =
    "Project memory is in `.wolf/`; its digest and rules reach you as `[openwolf]` notes.\n"
    "- Save corrections and lasting lessons: `openwolf remember \"...\"` (`--forbid "
    "TEXT` or `--forbid-command TEXT` has it enforced).\n"
    "- `openwolf find NAME [--show] [--callers]` locates code.\n"
    "- After a task, update `.wolf/STATUS.md`. More: `.wolf/OPENWOLF.md`.\n";

void inspect_adapter(const Place& place, AdapterState& state) {
  const Manifest& adapter = *state.adapter;
  const wiring::Inspection found = wiring::inspect(place.site, state.agent);
  state.wiring = found.state;
  state.has_old_line = found.has_old_line;
  // A file that does not parse is our concern only if that agent is in use.
  const bool in_use = adapter.name == mcp_name ||
                      (!place.is_global && state.agent.description["detected"].boolean());
  if (state.is_wired_here() || (state.switched_on && in_use)) {
    for (const std::string& problem : found.problems) {
      state.problems.push_back(text::format("{}. Run {}`openwolf adapters enable {}{}`.",
                                            problem.substr(0, problem.find_last_not_of('.') + 1),
                                            found.has_old_line ? "`openwolf update`, or " : "",
                                            adapter.name, place.is_global ? " --global" : ""));
    }
  }
  if (state.is_wired_here()) {
    std::ranges::copy(state.agent.description["problems"].strings(),
                      std::back_inserter(state.problems));
  }
}

// `agent` is asked for the description, which may fail.
template <class Describe>
AdapterState state_of(const Manifest& adapter, const Place& place, bool switched_on,
                      Describe agent) {
  AdapterState state{.adapter = &adapter, .switched_on = switched_on};
  try {
    state.agent = agent();
    inspect_adapter(place, state);
  } catch (const Error& error) {
    state.problems.push_back(text::format("{}: {}", adapter.name, error.what()));
  }
  return state;
}

// The server comes last, since its wiring follows from the agents'.
std::vector<AdapterState> states_in(Engine& engine, const Place& place, bool obey_switches) {
  std::vector<AdapterState> states;
  const Manifest* server = nullptr;
  for (const Manifest* adapter : engine.catalog().of_kind(PluginKind::adapter)) {
    const bool enabled = engine.is_enabled(*adapter);
    if (adapter->name == mcp_name) {
      server = adapter;
    } else if (enabled && !engine.is_active(*adapter)) {
      states.push_back({.adapter = adapter}); // It has crashed this very command.
    } else {
      states.push_back(state_of(*adapter, place, enabled || !obey_switches,
                                [&] { return agent_of(engine, *adapter, place); }));
    }
  }
  if (server != nullptr) {
    states.push_back(state_of(*server, place, is_mcp_enabled(engine, place),
                              [&] { return mcp_wiring(wired_agents(states)); }));
  }
  return states;
}

} // namespace

Json wiring_request(const Manifest& adapter, const std::string& root, bool is_global) {
  return Json::object({{"root", root},
                       {"home", platform::home_folder()},
                       {"scope", is_global ? "global" : "project"},
                       {"command", wiring::posix_hook_line(adapter.name)},
                       {"powershell_command", wiring::powershell_hook_line(adapter.name)},
                       {"portable_command", wiring::portable_hook_line(adapter.name)},
                       {"mcp", wiring::server_launch()}});
}

Place place_for(const Engine& engine, bool is_global) {
  if (!is_global) {
    const Project& project = engine.project();
    return {{project.root(), project.state_path("wiring"),
             "## openwolf\n" + std::string(instructions),
             is_local(project) ? wiring::Reach::local : wiring::Reach::all}};
  }
  if (user_path("").empty()) {
    throw Error("HOME is not set, so there are no user settings to wire");
  }
  return {
      {platform::home_folder(), user_path("wiring"),
       "## openwolf (only in a project that has a `.wolf/` folder)\n" + std::string(instructions)},
      true};
}

wiring::Agent agent_of(Engine& engine, const Manifest& adapter, const Place& place) {
  const std::string& root = engine.has_project() ? engine.project().root() : place.site.root;
  return {adapter.name,
          describe_wiring(engine.plugin(adapter),
                          wiring_request(adapter, root, place.is_global)
                              .set("local", place.site.reach == wiring::Reach::local))};
}

std::vector<AdapterState> adapter_states(Engine& engine, const Place& place) {
  std::vector<AdapterState> states = states_in(engine, place, !place.is_global);
  if (!place.is_global && !user_path("").empty()) {
    const std::vector<AdapterState> global = states_in(engine, place_for(engine, true), true);
    for (size_t index = 0; index < states.size(); ++index) {
      AdapterState& state = states[index];
      state.wired_globally = global[index].is_wired_here();
      for (const std::string& problem : global[index].problems) {
        if (state.switched_on && std::ranges::count(state.problems, problem) == 0) {
          state.problems.push_back(problem);
        }
      }
    }
  }
  return states;
}

std::vector<wiring::Agent> wired_agents(const std::vector<AdapterState>& states) {
  std::vector<wiring::Agent> agents;
  for (const AdapterState& state : states) {
    if (state.is_wired_here() && state.adapter->name != mcp_name) {
      agents.push_back(state.agent);
    }
  }
  return agents;
}

std::string_view summary_of(const AdapterState& state) {
  if (!state.switched_on) {
    return "disabled";
  }
  if (state.wiring == wiring::State::unwired) {
    const std::string_view otherwise = state.has_plugin() ? "wired by its plugin" : "not wired";
    return state.wired_globally ? "wired globally" : otherwise;
  }
  return state.wiring == wiring::State::wired ? "wired" : "partly wired";
}

Json to_json(const AdapterState& state) {
  return Json::object({{"name", state.adapter->name},
                       {"enabled", state.is_enabled()},
                       {"description", state.adapter->description()},
                       {"wiring", summary_of(state)},
                       {"wired_globally", state.wired_globally},
                       {"detected", state.agent.description["detected"].boolean()},
                       {"folder", state.adapter->folder}});
}

Result describe_plan(const wiring::Plan& plan, const Place& place, bool dry_run) {
  Result result{Json::array()};
  // An older tool's scripts go by the dozen, and get one line for each folder.
  constexpr int64_t many = 5;
  std::map<std::string_view, int64_t> deleted;
  for (const wiring::FileChange& change : plan.changes) {
    deleted[platform::parent_of(change.path)] += change.after ? 0 : 1;
  }
  std::set<std::string_view> summed_up;
  for (const wiring::FileChange& change : plan.changes) {
    const auto relative = platform::relative_to(place.site.root, change.path);
    std::string path = relative ? (place.is_global ? "~/" : "") + *relative : change.path;
    const std::string_view verb = !change.before ? "create" : !change.after ? "delete" : "update";
    result.data.push(Json::object({{"path", path}, {"change", verb}}));
    if (const auto folder = platform::parent_of(change.path);
        !change.after && deleted[folder] >= many) {
      if (!summed_up.insert(folder).second) {
        continue;
      }
      path = text::format("{} files in {}/", deleted[folder], platform::parent_of(path));
    }
    result.text += dry_run ? text::format("  would {} {}\n", verb, path)
                           : text::format("  {}d {}\n", verb, path);
  }
  for (const std::string& name : plan.left_alone) {
    result.text += text::format("  left {} alone, since git would show the change\n", name);
  }
  return result;
}

std::vector<std::string> notices_of(const std::vector<wiring::Agent>& agents) {
  std::vector<std::string> notices;
  for (const wiring::Agent& agent : agents) {
    std::ranges::copy(agent.description["notices"].strings(), std::back_inserter(notices));
  }
  return notices;
}

void prepare_for_hooks() {
  renew_manifest_caches();
  const std::string folder = user_path("bin");
  const std::string link = platform::program_at(folder + "/openwolf");
  if (!folder.empty() && (link.empty() || platform::real_path(link) != executable_path())) {
    platform::link_program(folder, executable_path());
  }
}

std::string launcher_problem() {
  const std::string program = platform::find_program(
      "openwolf", user_path("bin") + platform::list_separator + platform::environment("PATH"));
  if (program.empty()) {
    return "Hooks cannot find openwolf in ~/.openwolf/bin or on PATH. Run `openwolf init`.";
  }
  return platform::real_path(program) == executable_path()
             ? ""
             : text::format("Hooks run {}, which is not this program. Run `openwolf init`.",
                            platform::real_path(program));
}

wiring::Agent mcp_wiring(const std::vector<wiring::Agent>& agents) {
  Json files = Json::array();
  Json notices = Json::array();
  for (const wiring::Agent& agent : agents) {
    const Json file = agent.description["mcp"];
    const auto is_same = [&](const Json& other) { return wiring::is_same_server(file, other); };
    if (file.is_object() && std::ranges::none_of(files.items(), is_same)) {
      files.push(file);
    }
    if (file.has("notice")) {
      notices.push(file["notice"]);
    }
  }
  return {std::string(mcp_name), Json::object({{"files", files}, {"notices", notices}})};
}

bool is_mcp_enabled(const Engine& engine, const Place& place) {
  const Manifest* adapter = engine.catalog().find(mcp_name);
  if (adapter == nullptr) {
    return false;
  }
  const Config user_only({.user = user_path("config.toml")});
  return (place.is_global ? user_only : engine.config())
      .resolve(adapter->on_switch())
      .value.boolean();
}

} // namespace wolf
