#include "contracts/agent.hpp"
#include "contracts/open.hpp"
#include "engine/dispatch/later.hpp"
#include "engine/host/calls.hpp"
#include "engine/project/roaming.hpp"
#include "engine/supervision/streams.hpp"
#include "formats/names.hpp"
#include "setup/agents.hpp"
#include "setup/commands.hpp"
#include "setup/config_file.hpp"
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

using LaunchOffer = agent::LaunchCommand::Reply;

// For an agent that cannot be attached for one launch.
void rely_on_wiring(const AdapterState& state, const std::string& root, LaunchOffer& offer) {
  const std::string& name = state.adapter->name;
  const std::string wire_globally = "`openwolf init --global --agent " + name + "`";
  if (offer.needs_root && state.is_wired_here() && !state.wired_globally &&
      platform::current_folder() != root) {
    offer.folder = root;
    offer.notice = text::format("{} finds this project's wiring only from its root, so it "
                                "starts in {}. After {} it starts where you are.",
                                name, root, wire_globally);
  } else {
    offer.notice = text::format("{} cannot be attached for one launch, so this relies on {}", name,
                                state.is_enabled() ? "its wiring"
                                                   : wire_globally + ", which has not been run");
  }
}

// What is wired already is not attached again, or it would fire twice.
LaunchOffer offer_of(Engine& engine, const Manifest& adapter, const Json& arguments) {
  if (!adapter.offers(agent::LaunchCommand::name) || !engine.is_enabled(adapter)) {
    throw Error(text::format("the {} adapter {}", adapter.name,
                             engine.is_enabled(adapter)
                                 ? "cannot start an agent"
                                 : "is disabled; see `openwolf adapters list`"));
  }
  const Place place = place_for(engine);
  const std::vector<AdapterState> states = adapter_states(engine, place);
  const AdapterState& state = *std::ranges::find(states, &adapter, &AdapterState::adapter);
  const bool is_wired = state.is_enabled();
  auto request = from_wire<agent::LaunchCommand::Request>(
      wiring_request(adapter, engine.project().root(), false));
  request.attach_hooks = !is_wired;
  request.attach_mcp = !is_wired && is_mcp_enabled(engine, place);
  request.arguments = arguments.strings();
  LaunchOffer offer = call_on<agent::LaunchCommand>(engine, adapter, request);
  if (offer.needs_wiring) {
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
    if (!dry_run && !platform::is_file(project.wolf_path(knowledge::config_file))) {
      platform::write_file(project.wolf_path(knowledge::config_file), roaming_config);
    }
    engine.open(project);
  }
  require_sound_config(engine);
  const LaunchOffer offer = offer_of(engine, adapter, arguments["arguments"]);
  platform::Launch launch{offer.command, offer.environment, offer.folder};
  std::ranges::copy(arguments["arguments"].strings(), std::back_inserter(launch.command));
  launch.environment[run_folder_variable] = engine.project().root();
  return {launch, offer.notice};
}

int run_launch(Engine& engine, const platform::Launch& launch, Json& failures) {
  prepare_for_hooks();
  streams::release();
  const int status = platform::run_in_foreground(launch);
  if (engine.has_project()) {
    wait_for_later_work(engine.project(), engine.patience_ms());
  }
  // What starts now serves all of the user's folders, and finds that project by itself.
  platform::unset_environment(run_folder_variable);
  call_all<open::RunEnded>(engine, {}, &failures);
  return status;
}

} // namespace wolf
