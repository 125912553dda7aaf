#include "engine/notes/git_guard.hpp"
#include "formats/names.hpp"
#include "setup/adoption.hpp"
#include "setup/agents.hpp"
#include "setup/commands.hpp"
#include "setup/config_file.hpp"
#include "setup/context/choosing.hpp"
#include "setup/wolf_folder.hpp"
#include "util/ignore/standing.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf {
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

Place place_to_set_up(const Engine& engine, const Json& arguments) {
  Place place = place_for(engine, arguments["global"].boolean());
  place.site.reach = arguments["local"].boolean() ? wiring::Reach::local : place.site.reach;
  return place;
}

// In a clone: the agents that the team has wired, and those whose hooks git ignores. An agent would
// run a newer command in the personal settings beside the team's older one.
bool suits_clone(const AdapterState& state, const Place& place) {
  const std::string hooks = state.agent.description["files"].at(0)["path"].string();
  return !state.has_old_line && (state.is_wired_here() ||
                                 ignore::standing_of(platform::join_path(place.site.root, hooks)) ==
                                     ignore::Standing::ignored);
}

// The named agents; else those that are wired already, or detected and without our plugin, unless
// they are disabled.
std::vector<wiring::Agent> agents_to_wire(Engine& engine, const Place& place,
                                          const std::vector<const Manifest*>& named, bool detects,
                                          std::vector<std::string>& left_to_plugins) {
  std::vector<wiring::Agent> agents;
  for (const Manifest* adapter : named) {
    if (adapter->name != mcp_name) {
      agents.push_back(agent_of(engine, *adapter, place));
    }
  }
  if (agents.empty()) {
    const bool is_clone = place.site.reach == wiring::Reach::ignored;
    for (const AdapterState& state : adapter_states(engine, is_clone ? place_for(engine) : place)) {
      const bool detected = detects && state.switched_on && !state.has_plugin() &&
                            state.agent.description["detected"].boolean();
      if (state.adapter->name != mcp_name && (state.is_wired_here() || detected) &&
          (!is_clone || suits_clone(state, place))) {
        agents.push_back(state.agent);
      } else if (state.switched_on && state.has_plugin()) {
        left_to_plugins.push_back(state.adapter->name);
      }
    }
  }
  return agents;
}

// One run of `init`, or of `update` in one project. It is planned whole first: if an agent's files
// cannot be merged, nothing at all is changed.
class Initialisation {
public:
  Initialisation(Engine& engine, const Json& arguments, bool is_update)
      : engine_(engine), dry_run_(arguments["dry_run"].boolean()), is_update_(is_update),
        place_(place_to_set_up(engine, arguments)),
        named_(named_adapters(engine, arguments["agent"])), adoption_(engine, place_),
        actions_(adoption_.actions()) {
    if (is_in_clone() && !is_local() && named_.empty()) {
      place_.site.reach = wiring::Reach::ignored;
    }
    agents_ = agents_to_wire(engine, place_, named_, !is_update || adoption_.is_needed(),
                             left_to_plugins_);
    wired_ = agents_;
    if (is_mcp_enabled(engine, place_) ||
        std::ranges::count(named_, mcp_name, &Manifest::name) > 0) {
      wired_.push_back(mcp_wiring(agents_));
    }
    plan_ = adoption_.plan(wired_);
    if (!place_.is_global) {
      if (is_local() && adoption_.is_needed()) {
        throw Error("an older tool's files are here, and replacing them would show in git; run "
                    "`openwolf init` without --local");
      }
      const bool is_old = has_old_guide(engine.project());
      renews_guide_ = is_old || (is_update && has_stale_guide(engine.project()));
      if (renews_guide_ && !is_old) {
        actions_.emplace_back("renew .wolf/OPENWOLF.md");
      }
    }
  }

  Initialised run() {
    changes_ = describe_plan(plan_, place_, dry_run_);
    const bool backs_up =
        adoption_.is_needed() || renews_guide_ || (is_update_ && !plan_.changes.empty());
    if (dry_run_) {
      if (backs_up) {
        actions_.insert(actions_.begin(), "back up the notes and the files that change");
      }
      if (!place_.is_global && !engine_.project().is_set_up()) {
        actions_.emplace_back("create .wolf/");
      }
      return report();
    }
    if (place_.is_global) {
      wiring::apply(place_.site, plan_);
    } else {
      set_up_project(backs_up);
    }
    prepare_for_hooks();
    renew_context(engine_, changes_, context_notices_);
    return report();
  }

private:
  bool is_local() const { return place_.site.reach == wiring::Reach::local; }

  // Someone has set the project up and committed that, so this `init` is for one clone of it.
  bool is_in_clone() const {
    return !place_.is_global && !is_update_ && !adoption_.changes_tracked_files() &&
           ignore::is_tracked(engine_.project().wolf_path(knowledge::config_file));
  }

  void set_up_project(bool backs_up) {
    const GitGuard guard(is_local() || is_in_clone() ? GitGuard::Mode::pass_over
                                                     : GitGuard::Mode::off);
    if (is_local()) {
      create_hidden_folder(engine_.project());
      set_local(engine_.project(), true);
    }
    if (backs_up) {
      backup_ = back_up(engine_, plan_);
    }
    create_wolf_folder(engine_, engine_.project(), setup_);
    if (backs_up) {
      actions_.insert(actions_.begin(), "back up to " + engine_.project().private_path(
                                                            "backups/" + backup_.string()));
    }
    if (!is_local() && !is_update_ && !engine_.project().is_borrowing()) {
      stop_hiding_folder(engine_);
    }
    wiring::apply(place_.site, plan_);
    adoption_.move_settings();
    if (renews_guide_) {
      renew_guide(engine_);
    }
    for (const Manifest* adapter : named_) {
      const GitGuard asked(is_local() ? GitGuard::Mode::pass_over : GitGuard::Mode::off);
      switch_plugin(engine_, *adapter, true, false);
    }
    // After the wiring, so that the scan sees the instruction files as they will stay.
    start_project(engine_, false, setup_);
  }

  std::vector<std::string> notices() const {
    std::vector<std::string> all = adoption_.notices(agents_);
    if (!is_update_ || !plan_.changes.empty()) {
      std::ranges::copy(notices_of(wired_), std::back_inserter(all));
    }
    if (is_local()) {
      all.emplace_back("This setup is yours alone. To share it, run `openwolf uninstall`, then "
                       "`openwolf init`.");
      if (!plan_.left_alone.empty()) {
        all.emplace_back("`openwolf init --global` puts what was left out into your own settings.");
      }
    } else if (place_.site.reach == wiring::Reach::ignored) {
      all.emplace_back(
          "The setup is committed, so no file in git was changed. `openwolf update` renews it, and "
          "`openwolf init --agent NAME` wires another agent; add --local to wire it only for you.");
    } else if (!place_.is_global && (is_update_ || adoption_.is_needed())) {
      if (std::string advice = untracking_advice(engine_.project()); !advice.empty()) {
        all.push_back(std::move(advice));
      }
    }
    if (place_.is_global && !engine_.shared_config()["auto_init"].boolean()) {
      all.emplace_back(
          "Hooks act in projects that have a .wolf/ folder. To give each git project one on "
          "first use, run `openwolf config set --global auto_init true`.");
    }
    std::ranges::copy(context_notices_, std::back_inserter(all));
    return all;
  }

  Initialised report() const {
    const std::vector<std::string> notes = notices();
    std::vector<std::string> names = left_to_plugins_;
    std::ranges::transform(agents_, std::back_inserter(names), &wiring::Agent::name);
    return {Json::object({{"root", place_.is_global ? Json() : place_.site.root},
                          {"dry_run", dry_run_},
                          {"adopted", adoption_.is_needed()},
                          {"backup", backup_},
                          {"actions", Json::array_of(actions_)},
                          {"agents", Json::array_of(names)},
                          {"created", Json::array_of(setup_.created)},
                          {"files", changes_.data},
                          {"notices", Json::array_of(notes)},
                          {"problems", Json::array_of(setup_.problems)}}),
            changes_.text, setup_.summaries, place_.site.reach == wiring::Reach::ignored};
  }

  Engine& engine_;
  bool dry_run_;
  bool is_update_;
  Place place_;
  std::vector<const Manifest*> named_;
  Adoption adoption_;
  std::vector<wiring::Agent> agents_;
  std::vector<std::string> left_to_plugins_;
  std::vector<wiring::Agent> wired_; // With the server.
  wiring::Plan plan_;
  Result changes_;
  std::vector<std::string> context_notices_;
  std::vector<std::string> actions_;
  bool renews_guide_ = false;
  Json backup_;
  Setup setup_;
};

} // namespace

Initialised initialise(Engine& engine, const Json& arguments, bool is_update) {
  require_sound_config(engine);
  return Initialisation(engine, arguments, is_update).run();
}

} // namespace wolf
