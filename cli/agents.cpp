#include "cli/agents.hpp"

#include "host/adapter_calls.hpp"
#include "lib/platform/files.hpp"
#include "lib/platform/paths.hpp"
#include "lib/platform/process.hpp"
#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"
#include "project/locations.hpp"

#include <cerrno>
#include <unistd.h>

namespace wolf::cli {
namespace {

// Sent with every request, so every word costs.
constexpr std::string_view instructions =
    "Project memory is in `.wolf/`; its digest and rules reach you as `[openwolf]` notes.\n"
    "- When corrected, or on learning something lasting: `openwolf remember \"...\"` (`--forbid "
    "TEXT` or `--forbid-command TEXT` has it enforced).\n"
    "- `openwolf find NAME [--show]` gives a definition's exact lines.\n"
    "- When a piece of work ends, update `.wolf/STATUS.md`. More: `.wolf/OPENWOLF.md`.\n";

// Without openwolf it prints nothing and exits 0, which some agents need in order to go on.
std::string hook_command(const Manifest& adapter) {
  return text::format(R"(PATH="$HOME/.openwolf/bin:$PATH" openwolf hook {} 2>/dev/null || true)",
                      adapter.name);
}

void inspect(Engine& engine, const Place& place, AdapterState& state) {
  const Manifest& adapter = *state.adapter;
  state.agent = agent_of(engine, adapter, place);
  const wiring::Inspection found = wiring::inspect(place.site, state.agent);
  state.wiring = found.state;
  // A file that does not parse is our concern only if that agent is in use.
  if (state.is_wired_here() ||
      (state.switched_on && !place.is_global && state.agent.description["detected"].boolean())) {
    for (const std::string& problem : found.problems) {
      state.problems.push_back(text::format("{}. Run `openwolf adapters enable {}{}`.",
                                            problem.substr(0, problem.find_last_not_of('.') + 1),
                                            adapter.name, place.is_global ? " --global" : ""));
    }
  }
  if (state.is_wired_here()) {
    std::ranges::copy(state.agent.description["problems"].strings(),
                      std::back_inserter(state.problems));
  }
}

AdapterState state_of(Engine& engine, const Manifest& adapter, const Place& place) {
  AdapterState state{.adapter = &adapter,
                     .switched_on = place.is_global || engine.is_enabled(adapter)};
  if (engine.is_enabled(adapter) && !engine.is_active(adapter)) {
    return state; // It has crashed this very command.
  }
  try {
    inspect(engine, place, state);
    if (!place.is_global && !user_path("").empty()) {
      AdapterState global{.adapter = &adapter, .switched_on = state.switched_on};
      inspect(engine, global_place(), global);
      state.wired_globally = global.is_wired_here();
      std::ranges::copy_if(global.problems, std::back_inserter(state.problems),
                           [&](const std::string& problem) {
                             return std::ranges::count(state.problems, problem) == 0;
                           });
    }
  } catch (const Error& error) {
    state.problems.push_back(text::format("{}: {}", adapter.name, error.what()));
  }
  return state;
}

} // namespace

Place project_place(const Project& project) {
  return {
      {project.root(), project.state_path("wiring"), "## openwolf\n" + std::string(instructions)}};
}

Place global_place() {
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
                          Json::object({{"root", root},
                                        {"home", platform::home_folder()},
                                        {"scope", place.is_global ? "global" : "project"},
                                        {"command", hook_command(adapter)}}))};
}

std::vector<AdapterState> adapter_states(Engine& engine, const Place& place) {
  std::vector<AdapterState> states;
  for (const Manifest* adapter : engine.catalog().of_kind(PluginKind::adapter)) {
    states.push_back(state_of(engine, *adapter, place));
  }
  return states;
}

std::string_view summary_of(const AdapterState& state) {
  if (!state.switched_on) {
    return "disabled";
  }
  if (state.wiring == wiring::State::unwired) {
    return state.wired_globally ? "wired globally" : "not wired";
  }
  return state.wiring == wiring::State::wired ? "wired" : "partly wired";
}

Json to_json(const AdapterState& state) {
  return Json::object({{"name", state.adapter->name},
                       {"enabled", state.is_enabled()},
                       {"description", state.adapter->description},
                       {"wiring", summary_of(state)},
                       {"wired_globally", state.wired_globally},
                       {"detected", state.agent.description["detected"].boolean()},
                       {"folder", state.adapter->folder}});
}

Result describe_plan(const wiring::Plan& plan, const Place& place, bool dry_run) {
  Result result{Json::array()};
  for (const wiring::FileChange& change : plan.changes) {
    const auto relative = platform::relative_to(place.site.root, change.path);
    const std::string path = relative ? (place.is_global ? "~/" : "") + *relative : change.path;
    const std::string_view verb = !change.before ? "create" : !change.after ? "delete" : "update";
    result.data.push(Json::object({{"path", path}, {"change", verb}}));
    result.text += dry_run ? text::format("  would {} {}\n", verb, path)
                           : text::format("  {}d {}\n", verb, path);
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
  renew_manifest_cache();
  const std::string link = user_path("bin/openwolf");
  if (link.empty() || platform::real_path(link) == executable_path()) {
    return;
  }
  platform::make_folders(user_path("bin"));
  platform::remove_file(link);
  if (symlink(executable_path().c_str(), link.c_str()) != 0 && errno != EEXIST) {
    platform::fail("create the link", link);
  }
}

std::string launcher_problem() {
  const std::string folders = user_path("bin") + ":" + platform::environment("PATH");
  for (const std::string_view folder : text::split(folders, ':')) {
    const std::string program = platform::join_path(folder, "openwolf");
    if (folder.starts_with('/') && platform::is_file(program)) {
      return platform::real_path(program) == executable_path()
                 ? ""
                 : text::format("Hooks run {}, which is not this program. Run `openwolf init`.",
                                platform::real_path(program));
    }
  }
  return "Hooks cannot find openwolf in ~/.openwolf/bin or on PATH. Run `openwolf init`.";
}

} // namespace wolf::cli
