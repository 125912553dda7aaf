#include "cli/command.hpp"
#include "cli/layout.hpp"
#include "cli/outrun.hpp"
#include "cli/status_outside.hpp"
#include "contracts/host.hpp"
#include "contracts/open.hpp"
#include "engine/dispatch/heartbeat.hpp"
#include "engine/host/version.hpp"
#include "engine/project/locations.hpp"
#include "engine/project/settling.hpp"
#include "engine/store/database.hpp"
#include "setup/agents.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/random.hpp"
#include "util/platform/trees.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::cli {
namespace {

class Status {
public:
  explicit Status(Engine& engine) : engine_(engine), project_(engine.project()) {}

  Result result() {
    data_ = Json::object({{"version", version()},
                          {"root", project_.root()},
                          {"enabled", engine_.shared_config()["enabled"]}});
    check_setup();
    add_agents();
    add_modules();
    add_faults();
    check_storage();
    add_footprint();
    std::string verdict = "Problems\n" + prefixed(problems_, "  - ") + "\n";
    if (problems_.empty()) {
      verdict = not_checked_.empty() ? "No problems.\n" : "No problems in what was checked.\n";
    }
    if (!not_checked_.empty()) {
      lead_ += "\nNot checked\n" + prefixed(not_checked_, "  - ");
    }
    data_.set("not_checked", Json::array_of(not_checked_));
    for (const auto& [key, value] : to_wire(host::Status::Reply{.problems = problems_}).members()) {
      data_.set(key, value);
    }
    return {data_, text::format("openwolf {} in {}\n\n{}{}{}", version(), project_.root(), verdict,
                                lead_, text_)};
  }

private:
  void add_problems(const std::vector<std::string>& problems) {
    problems_.insert(problems_.end(), problems.begin(), problems.end());
  }

  void check_setup() {
    if (!engine_.shared_config()["enabled"].boolean()) {
      problems_.emplace_back("Hooks are switched off. Run `openwolf config set enabled true`.");
    }
    if (!engine_.can_write_state() && platform::is_on_read_only_mount(project_.state_path())) {
      problems_.push_back(project_.state_path() +
                          " is read-only here, so commands cannot change the notes. An agent's "
                          "sandbox does that if the agent is started below the project's root.");
    } else if (!engine_.can_write_state()) {
      problems_.push_back(project_.state_path() +
                          " cannot be written, so nothing is recorded. Check its permissions, and "
                          "that neither it nor a folder in it is a link.");
    }
    add_problems(engine_.config().problems(engine_.catalog().settings()));
    add_problems(engine_.catalog().problems());
    try {
      engine_.redact("probe");
    } catch (const Error& error) {
      problems_.emplace_back(error.what());
    }
  }

  void add_agents() {
    Json agents = Json::array();
    std::vector<Row> rows;
    std::vector<std::string> wired;
    for (const AdapterState& state : adapter_states(engine_, place_for(engine_))) {
      const std::string& name = state.adapter->name;
      rows.push_back({name, std::string(summary_of(state))});
      int64_t last_hook = 0;
      const Json fired = add_firings(state, rows, last_hook);
      Json agent = to_json(state).set("last_fired", fired);
      add_problems(state.problems);
      if (state.is_enabled() && name != mcp_name) {
        wired.push_back(name);
        const AgentCheck check = check_agent(engine_, *state.adapter, last_hook);
        add_problems(check.problems);
        std::ranges::copy(check.not_checked, std::back_inserter(not_checked_));
        agent.set("agent_version", check.version.empty() ? Json() : Json(check.version));
      } else if (state.switched_on && state.agent.description["detected"].boolean()) {
        const AgentCheck check = check_unwired_agent(engine_, *state.adapter);
        add_problems(check.problems);
        std::ranges::copy(check.not_checked, std::back_inserter(not_checked_));
      }
      agents.push(agent);
      if (state.switched_on && !state.is_enabled() && !fired.empty() && state.problems.empty()) {
        problems_.push_back(text::format("The hooks of {0} ran here but are not in its settings. "
                                         "Run `openwolf adapters enable {0}`.",
                                         name));
      }
    }
    const std::string problem = wired.empty()
                                    ? "No agent is wired, so no hook runs. Run `openwolf init`."
                                    : launcher_problem();
    if (!problem.empty()) {
      problems_.push_back(problem);
    }
    data_.set("adapters", agents);
    lead_ += text::format("Wired agents: {}\n", wired.empty() ? "none" : text::join(wired, ", "));
    text_ += "\nAgents\n" + table(rows, "  ");
  }

  Json add_firings(const AdapterState& state, std::vector<Row>& rows, int64_t& last_hook) const {
    Json fired = Json::object();
    for (size_t index = 0; index < event_names.size(); ++index) {
      const auto event = static_cast<EventKind>(index + 1);
      if (const auto time = last_firing(project_, state.adapter->name, event)) {
        last_hook = std::max(last_hook, *time);
        fired.set(name_of(event), platform::iso_time(*time));
        rows.push_back({"", std::string(name_of(event)), "last fired " + ago(*time)});
      }
    }
    if (fired.empty() && state.is_enabled() && state.adapter->name != mcp_name) {
      rows.back().emplace_back("no hook has fired yet");
    }
    return fired;
  }

  // Loading each module shows a missing library or a wrong ABI before any hook has met it.
  open::Status::Reply module_status(const Manifest& module) {
    try {
      if (engine_.is_active(module)) {
        engine_.plugin(module);
        if (module.offers(open::Status::name)) {
          return from_wire<open::Status::Reply>(engine_.redact_strings(
              engine_.invoke(module, open::Status::name, Json::object()).data));
        }
      }
    } catch (const Error& error) {
      problems_.push_back(text::format("{}: {}", module.name, error.what()));
    }
    return {};
  }

  void add_modules() {
    Json modules = Json::array();
    int64_t quiet = 0;
    std::vector<std::string> disabled;
    std::vector<Row> rows;
    for (const Manifest* module : engine_.catalog().of_kind(PluginKind::module)) {
      const open::Status::Reply status = module_status(*module);
      const bool enabled = engine_.is_enabled(*module);
      add_problems(status.problems);
      modules.push(
          Json::object({{"name", module->name}, {"enabled", enabled}, {"facts", status.facts}}));
      const std::string& summary = status.summary;
      if (!enabled) {
        disabled.push_back(module->name);
      } else if (summary.empty()) {
        ++quiet;
      } else {
        rows.push_back({module->name, summary});
        lead_ +=
            module->phase == Phase::guard ? text::format("Rules and notes: {}\n", summary) : "";
      }
    }
    data_.set("modules", modules);
    text_ += "\nModules\n" + table(rows, "  ");
    text_ += text::format("  {} more enabled; `openwolf modules list` names them.\n", quiet);
    if (!disabled.empty()) {
      text_ += text::format("  Disabled: {}\n", text::join(disabled, ", "));
    }
  }

  void add_faults() {
    Json failures = Json::array();
    for (const Fault& fault : engine_.health().faults()) {
      failures.push(Json::object({{"name", fault.culprit},
                                  {"kind", fault.kind},
                                  {"message", fault.message},
                                  {"count", fault.count},
                                  {"last", platform::iso_time(fault.last)},
                                  {"skipped", fault.skipped}}));
      std::string line = text::format("{}: {} ({}, last {}).", fault.culprit, fault.message,
                                      text::counted(fault.count, "failure"), ago(fault.last));
      if (const Manifest* plugin = engine_.catalog().find(fault.culprit)) {
        line += text::format("{} `openwolf {}s enable {}` clears this record.",
                             fault.skipped ? " It is skipped for an hour." : "",
                             name_of(plugin->kind), plugin->name);
      }
      problems_.push_back(line);
    }
    data_.set("failures", failures);
  }

  // Neither shows among the faults: one outlasts them, and the other keeps them from being written.
  void check_storage() {
    for (const std::string& folder : {project_.private_path(), user_path("state")}) {
      for (const std::string& store : stores_set_aside(folder)) {
        problems_.push_back(text::format("A damaged store was set aside as {}. Save what you need "
                                         "with sqlite3's `.recover`, then delete it.",
                                         store));
      }
    }
    if (!engine_.can_write_state()) {
      return;
    }
    if (std::string notice = unused_records_notice(project_); !notice.empty()) {
      problems_.push_back(std::move(notice));
    }
    // An agent's sandbox mounts git's folder read-only, and hooks run outside it.
    const bool is_sandboxed = platform::is_on_read_only_mount(project_.private_path());
    if (!is_sandboxed && !project_.can_write_private()) {
      problems_.push_back(project_.private_path() + " cannot be written, so nothing is recorded. "
                                                    "Check its owner and permissions.");
    }
    try {
      const std::string name = "probe-" + platform::random_hex(8);
      const std::string probe =
          project_.can_write_private() ? project_.private_path(name) : project_.state_path(name);
      platform::write_file(probe, "probe", platform::Durability::cached);
      platform::remove_file(probe);
    } catch (const Error& error) {
      problems_.push_back(
          text::format("Nothing is recorded, though rules are still enforced: {}.", error.what()));
    }
  }

  void add_footprint() {
    const uint64_t total = platform::bytes_under(platform::real_path(project_.wolf_path()));
    const uint64_t state =
        engine_.can_write_state() ? platform::bytes_under(project_.state_path()) : 0;
    const uint64_t kept =
        project_.can_write_private() ? platform::bytes_under(project_.private_path()) : 0;
    data_.set("private_folder", project_.private_path());
    data_.set("footprint",
              Json::object({{"bytes", total}, {"state_bytes", state}, {"private_bytes", kept}}));
    text_ += text::format("\nDisk use: {} in .wolf/, {} of it local state\n",
                          text::byte_size(total), text::byte_size(state));
    text_ += text::format("Private folder: {} ({})\n", project_.private_path(),
                          project_.can_write_private() ? text::byte_size(kept) : "read-only here");
  }

  Engine& engine_;
  const Project& project_;
  Json data_;
  std::string lead_; // The lines that follow the problems, before the details in `text_`.
  std::string text_;
  std::vector<std::string> problems_;
  std::vector<std::string> not_checked_;
};

} // namespace

std::vector<Command> status_commands() {
  return {{command_spec(R"(
      name = "status"
      group = "everyday"
      summary = "Show any problems with their fixes, the wired agents and the enforced rules."
      example = "openwolf status --json")"),
           [](Engine& engine, const Json& /*arguments*/) {
             // Of a `.wolf` that was refused, Status throws the reason.
             return engine.has_project() || find_project(".") ? Status(engine).result()
                                                              : status_outside_project();
           },
           true}};
}

} // namespace wolf::cli
