#include "setup/launching.hpp"

#include "engine/project/roaming.hpp"
#include "engine/supervision/streams.hpp"
#include "setup/agents.hpp"
#include "setup/config_file.hpp"
#include "setup/mcp_wiring.hpp"
#include "util/platform/files.hpp"
#include "util/platform/process.hpp"
#include "util/platform/self.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf {
namespace {

constexpr std::string_view roaming_config =
    "# For `openwolf run` in folders that have no .wolf/. They all share this one.\n"
    "\n# These two tell the story of one project.\n"
    "[journal]\nenabled = false\n\n[reminders]\nenabled = false\n";

// For an agent that cannot be attached for one launch.
void rely_on_wiring(const AdapterState& state, const std::string& root, Json& offer) {
  const std::string& name = state.adapter->name;
  const std::string wire_globally = "`openwolf init --global --agent " + name + "`";
  if (offer["needs_root"].boolean() && state.is_wired_here() && !state.wired_globally &&
      platform::current_folder() != root) {
    offer.set("folder", root)
        .set("notice", text::format("{} finds this project's wiring only from its root, so it "
                                    "starts in {}. After {} it starts where you are.",
                                    name, root, wire_globally));
  } else {
    offer.set("notice",
              text::format("{} cannot be attached for one launch, so this relies on {}", name,
                           state.is_enabled() ? "its wiring"
                                              : wire_globally + ", which has not been run"));
  }
}

// {command, environment, folder, notice}. What is wired already is not attached again, or it would
// fire twice.
Json offer_of(Engine& engine, const Manifest& adapter, const Json& arguments) {
  if (!adapter.offers("launch.command") || !engine.is_enabled(adapter)) {
    throw Error(text::format("the {} adapter {}", adapter.name,
                             engine.is_enabled(adapter)
                                 ? "cannot start an agent"
                                 : "is disabled; see `openwolf adapters list`"));
  }
  const Place place = project_place(engine.project());
  const std::vector<AdapterState> states = adapter_states(engine, place);
  const AdapterState& state = *std::ranges::find(states, &adapter, &AdapterState::adapter);
  const bool is_wired = state.is_enabled();
  const Json request = wiring_request(adapter, engine.project().root(), false)
                           .set("attach_hooks", !is_wired)
                           .set("attach_mcp", !is_wired && is_mcp_enabled(engine, place))
                           .set("arguments", arguments);
  Json offer = engine.invoke(adapter, "launch.command", request).data;
  if (offer["needs_wiring"].boolean()) {
    rely_on_wiring(state, engine.project().root(), offer);
  }
  return offer;
}

} // namespace

PlannedLaunch plan_launch(Engine& engine, const Json& arguments) {
  const Manifest& adapter = engine.catalog().get(PluginKind::adapter, arguments["agent"].view());
  const bool dry_run = arguments["dry_run"].boolean();
  if (platform::home_folder().empty()) {
    throw Error("HOME is not set, so hooks would not find openwolf");
  }
  const bool roams = !find_project_from(".");
  if (roams) {
    const Project project = roaming_project(platform::current_folder());
    if (!dry_run && !platform::is_file(project.wolf_path("config.toml"))) {
      platform::write_file(project.wolf_path("config.toml"), roaming_config);
    }
    engine.open(project);
  }
  require_sound_config(engine);
  const Json offer = offer_of(engine, adapter, arguments["arguments"]);
  platform::Launch launch{offer["command"].strings(),
                          {{run_folder_variable, engine.project().root()}},
                          offer["folder"].string()};
  std::ranges::copy(arguments["arguments"].strings(), std::back_inserter(launch.command));
  Json environment = Json(offer["environment"]).set(run_folder_variable, engine.project().root());
  for (const auto& [name, value] : environment.members()) {
    launch.environment[name] = value.string();
  }
  return {launch, environment, offer["notice"].string()};
}

int run_launch(Engine& engine, const platform::Launch& launch, Json& failures) {
  prepare_for_hooks();
  streams::release();
  const int status = platform::run_in_foreground(launch);
  // What starts now serves all of the user's folders, and finds that project by itself.
  platform::unset_environment(run_folder_variable);
  engine.collect("run.ended", Json::object(), &failures);
  return status;
}

} // namespace wolf
