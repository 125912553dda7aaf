#include "contracts/open.hpp"
#include "engine/host/calls.hpp"
#include "engine/project/locations.hpp"
#include "engine/project/note_copies.hpp"
#include "engine/project/registry.hpp"
#include "engine/project/state_folders.hpp"
#include "setup/agents.hpp"
#include "setup/commands.hpp"
#include "setup/context/editor.hpp"
#include "setup/wiring/draft.hpp"
#include "setup/wiring/git_exclude.hpp"
#include "setup/wolf_folder.hpp"
#include "util/git/folders.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/programs.hpp"
#include "util/platform/trees.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf {
namespace {

class Uninstall {
public:
  Uninstall(Engine& engine, const Json& arguments)
      : engine_(engine), dry_run_(arguments["dry_run"].boolean()),
        purges_(arguments["purge"].boolean()),
        place_(place_for(engine, arguments["global"].boolean())) {}

  Result run() {
    const std::vector<std::string> others = place_.is_global ? live_projects() : Names();
    refuse_shared_purge(others);
    const wiring::Plan plan = remove_from_agents();
    place_.is_global ? leave_home(others) : leave_project();
    const Result changes = describe_plan(plan, place_, dry_run_);
    return {Json::object({{"root", place_.is_global ? Json() : place_.site.root},
                          {"dry_run", dry_run_},
                          {"files", changes.data},
                          {"actions", Json::array_of(actions_)},
                          {"notices", Json::array_of(notices_)},
                          {"problems", Json::array_of(problems_)}}),
            changes.text, !problems_.empty()};
  }

private:
  using Names = std::vector<std::string>;

  const Project& project() const { return engine_.project(); }

  static Names live_projects() {
    Names roots;
    for (const Json& entry : registered_projects().items()) {
      if (Project(entry["root"].string()).is_set_up()) {
        roots.push_back(entry["root"].string());
      }
    }
    return roots;
  }

  void refuse_shared_purge(const Names& others) {
    if (purges_ && !others.empty()) {
      throw Error(text::format("~/.openwolf is still used by {}; run `openwolf uninstall` in each "
                               "first, or leave out --purge",
                               text::join(others, ", ")));
    }
    if (purges_ && !place_.is_global && project().is_borrowing()) {
      throw Error("this worktree uses the main tree's notes; run --purge there");
    }
  }

  // Of every adapter, switched on or not.
  wiring::Plan remove_from_agents() {
    std::vector<wiring::Agent> agents;
    bool is_wired_globally = false;
    for (const AdapterState& state : adapter_states(engine_, place_)) {
      is_wired_globally = is_wired_globally || state.wired_globally;
      if (state.agent.description.is_null()) {
        std::ranges::copy(state.problems, std::back_inserter(problems_));
      } else if (state.adapter->name != mcp_name) {
        agents.push_back(state.agent);
      }
    }
    if (is_wired_globally) {
      notices_.emplace_back("Your global hooks still act wherever there is a .wolf/. Run `openwolf "
                            "uninstall --global`, or here `openwolf config set enabled false`.");
    }
    agents.push_back(mcp_wiring(agents));
    wiring::Draft draft(place_.site);
    for (const wiring::Agent& agent : agents) {
      wiring::remove_wiring(draft, place_.site, agent, {});
    }
    // Worktrees share git's list.
    if (!place_.is_global && git::main_tree_of(project().root()).empty()) {
      wiring::exclude_notes(draft, place_.site, {});
    }
    ContextEditor context(engine_, place_, draft);
    context.choice = {.edits = context.choice.edits};
    context.undo_others({}, true);
    if (!dry_run_) {
      context.apply();
    }
    return draft.plan();
  }

  template <class Step> void attempt(Step step) {
    try {
      step();
    } catch (const Error& error) {
      problems_.emplace_back(error.what());
    }
  }

  void remove(const std::string& path, std::string_view shown) {
    if (platform::link_info(path)) {
      if (!dry_run_) {
        platform::remove_tree(path);
      }
      actions_.push_back(text::format("delete {}", shown));
    }
  }

  // A module that is off now may have set something up while it was on. What modules set up is
  // shared with the main tree, so a worktree leaves it.
  template <class Service> void take_down_modules() {
    for (const Manifest& plugin : engine_.catalog().all()) {
      attempt([&] {
        if (plugin.offers(Service::name) && (place_.is_global || !project().is_borrowing())) {
          std::ranges::copy(call_on<Service>(engine_, plugin, {.dry_run = dry_run_}).actions,
                            std::back_inserter(actions_));
        }
      });
    }
  }

  void leave_project() {
    take_down_modules<open::Uninstall>();
    attempt([&] {
      const auto is_this = [&](const Json& entry) { return is_entry_of(entry, project().root()); };
      if (!unregister_projects(is_this, dry_run_).empty()) {
        actions_.emplace_back("unregister the project");
      }
    });
    if (!dry_run_ && !project().is_borrowing()) {
      attempt([&] { set_local(project(), false); });
    }
    if (purges_) {
      purge();
    } else if (project().is_set_up()) {
      if (!dry_run_ && !project().is_borrowing()) {
        attempt([&] { drop_copies(project()); });
      }
      notices_.push_back(text::format("The notes stay in .wolf/, and conversations, the ledger and "
                                      "backups in {}; --purge deletes them.",
                                      project().private_path()));
    }
  }

  // The private folder first, or a parallel hook would bring the notes back from it.
  void purge() {
    const StateFolders folders = find_state_folders(project().root() + "/.wolf");
    if (!folders.tree.empty()) {
      const bool is_shared = folders.records != folders.notes_records;
      remove(folders.notes_records,
             folders.notes_records + (is_shared ? "" : " with conversations, ledger and backups"));
      if (!dry_run_) {
        platform::remove_empty_folder(std::string(platform::parent_of(folders.notes_records)));
      }
      if (is_shared) {
        notices_.emplace_back("All worktrees share the conversations, the ledger and the backups; "
                              "--purge in the main tree deletes them.");
      }
    }
    remove(project().root() + "/.wolf", ".wolf/ with all notes");
  }

  void leave_home(const Names& others) {
    take_down_modules<open::UninstallGlobal>();
    if (purges_) {
      remove(platform::home_folder() + "/.openwolf", "~/.openwolf/ with your settings and plugins");
    } else if (others.empty()) {
      remove(platform::link_to_program(user_path("bin"), "openwolf"),
             "the link ~/.openwolf/bin/openwolf");
    } else {
      notices_.push_back("Projects keep their own wiring until you run `openwolf uninstall` in "
                         "them: " +
                         text::join(others, ", "));
    }
  }

  Engine& engine_;
  bool dry_run_;
  bool purges_;
  Place place_;
  Names actions_;
  Names notices_;
  Names problems_;
};

} // namespace

Result remove_setup(Engine& engine, const Json& arguments) {
  // The wiring can go even if the user has deleted .wolf/ first.
  if (!engine.has_project() && !arguments["global"].boolean()) {
    engine.open(choose_project("."));
  }
  return Uninstall(engine, arguments).run();
}

} // namespace wolf
