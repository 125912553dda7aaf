#include "setup/adoption.hpp"

#include "contracts/backups.hpp"
#include "engine/config/old_config.hpp"
#include "engine/host/calls.hpp"
#include "formats/names.hpp"
#include "setup/config_file.hpp"
#include "setup/wiring/draft.hpp"
#include "setup/wiring/git_exclude.hpp"
#include "setup/wiring/old_wiring.hpp"
#include "setup/wolf_folder.hpp"
#include "util/git/command.hpp"
#include "util/ignore/standing.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf16.hpp"
#include "util/text/utf8.hpp"

#include <openwolf/wiring.hpp>

#include <algorithm>

namespace wolf {
namespace {

// What belongs to no agent that has an adapter.
wiring::Agent common_leftovers() {
  return {"", Json::object({{"old", Json::array({wire::old_folder(".wolf/hooks", "session-start.js",
                                                                  {"js", "json", "map"}),
                                                 wire::old_file(".wolf/ENGINE.md", "wolf"),
                                                 wire::old_file(".cursor/rules/openwolf.mdc")})}})};
}

bool holds_any(const Project& project, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(
      names, [&](std::string_view name) { return platform::is_file(project.wolf_path(name)); });
}

// Empty if the file is missing or sound.
std::string damage_of(const Project& project, std::string_view name) {
  try {
    const std::string bytes = platform::read_text(project.wolf_path(name)).value_or("{}");
    if (text::is_utf16(bytes)) {
      return text::format(".wolf/{} {}, and is not read; save it as UTF-8.", name,
                          text::utf16_fault);
    }
    Json::parse(text::valid_utf8(bytes));
    return "";
  } catch (const Error& error) {
    return text::format(".wolf/{}: {}. It stays, and what can be read of it is used; correct it, "
                        "or run `openwolf doctor --repair`.",
                        name, error.what());
  }
}

std::vector<std::string> tracked_tokens(const Project& project) {
  if (!holds_any(project, {knowledge::dashboard_token_file, knowledge::remote_token_file})) {
    return {};
  }
  const std::string names =
      git::output_in(project.wolf_path(),
                     {"ls-files", "--", std::string(knowledge::dashboard_token_file),
                      std::string(knowledge::remote_token_file)})
          .value_or("");
  const std::vector<std::string_view> lines = text::lines(names);
  return {lines.begin(), lines.end()};
}

} // namespace

Adoption::Adoption(Engine& engine, const Place& place) : engine_(engine), place_(place) {
  if (place.is_global) {
    return;
  }
  const Project& project = engine.project();
  is_first_ =
      !holds_any(project, {knowledge::config_file}) &&
      holds_any(project,
                {knowledge::old_config_file, knowledge::cerebrum_file, knowledge::memory_file,
                 knowledge::buglog_file, knowledge::anatomy_file, knowledge::old_index_file,
                 knowledge::ledger_file, knowledge::status_file, knowledge::guide_file});
  look_at_wiring();
  look_at_notes();
  look_at_settings();
  look_for_risks();
}

// A disabled adapter's agent may have old hooks too.
void Adoption::look_at_wiring() {
  for (const AdapterState& state : adapter_states(engine_, place_)) {
    describers_.push_back(state.agent);
  }
  describers_.push_back(common_leftovers());
  wiring::Draft draft(place_.site);
  wiring::Leftovers leftovers = wiring::remove_old_wiring(draft, place_.site, describers_);
  removed_ = draft.plan().changes;
  notices_ = std::move(leftovers.notices);
  old_agents_ = std::move(leftovers.agents);
  std::erase(old_agents_, "");
  if (!old_agents_.empty()) {
    actions_.push_back("remove the old wiring of " + text::join(old_agents_, ", "));
    notices_.emplace_back("Restart the agents that are running here: they hold the old hooks.");
  }
}

void Adoption::look_at_notes() {
  const Project& project = engine_.project();
  if (has_old_guide(project)) {
    actions_.emplace_back("replace .wolf/OPENWOLF.md");
  }
  if (has_broken_gitignore(project)) {
    actions_.emplace_back("repair .wolf/.gitignore, whose comments kept it from ignoring tokens");
  }
  for (const std::string_view name : {knowledge::buglog_file, knowledge::old_index_file}) {
    if (std::string damage = damage_of(project, name); !damage.empty()) {
      notices_.push_back(std::move(damage));
    }
  }
}

void Adoption::look_at_settings() {
  const std::string file = engine_.project().wolf_path(knowledge::old_config_file);
  const std::vector<Setting> known = engine_.catalog().settings();
  const Config own(
      {.legacy = file, .project = engine_.project().wolf_path(knowledge::config_file)});
  for (const Setting& setting : known) {
    // OPENWOLF_LANG hides the layer of one key, which then waits for the next run.
    if (const ConfigValue found = own.resolve(setting); found.layer == Layer::legacy) {
      settings_.emplace_back(setting, found.value);
      actions_.push_back(text::format("copy {} = {} from config.json to config.toml",
                                      setting.name(), found.value.dump()));
    }
  }
  std::ranges::copy(engine_.config().problems(known), std::back_inserter(notices_));
  std::vector<std::string> lost = changed_old_keys(read_old_config(file).values);
  std::erase_if(lost, [&](const std::string& key) { return has_counterpart(key, known); });
  if (!lost.empty() && is_needed()) {
    notices_.push_back("These keys that you changed in config.json have no counterpart in a "
                       "project's config.toml, and no effect: " +
                       text::join(lost, ", "));
  }
}

void Adoption::look_for_risks() {
  const Project& project = engine_.project();
  for (const std::string& name : tracked_tokens(project)) {
    notices_.push_back(text::format("The secret .wolf/{0} is tracked by git. Run `git rm --cached "
                                    ".wolf/{0}`, and revoke it if it was pushed.",
                                    name));
  }
  // Asking pm2 would start its own daemon.
  if (is_needed() && holds_any(project, {knowledge::cron_manifest_file, knowledge::cron_state_file,
                                         "daemon.log", "daemon.pid"})) {
    notices_.push_back(text::format("If the old daemon runs under pm2, it goes on rewriting the "
                                    "notes. Stop it with `pm2 delete openwolf-{}` and `pm2 save`.",
                                    platform::file_name_of(project.root())));
  }
}

wiring::Plan Adoption::plan(const std::vector<wiring::Agent>& agents) const {
  wiring::Draft draft(place_.site);
  wiring::remove_old_wiring(draft, place_.site, describers_);
  wiring::add_wiring(draft, place_.site, agents);
  if (!place_.is_global && place_.site.reach != wiring::Reach::local &&
      !engine_.project().is_borrowing()) {
    wiring::exclude_notes(draft, place_.site, ignored_notes());
  }
  return draft.plan();
}

bool Adoption::changes_tracked_files() const {
  return std::ranges::any_of(removed_, ignore::is_tracked, &wiring::FileChange::path);
}

void Adoption::move_settings() const {
  for (const auto& [setting, value] : settings_) {
    store_setting(engine_, setting, value, false);
  }
}

std::vector<std::string> Adoption::notices(const std::vector<wiring::Agent>& wired) const {
  std::vector<std::string> all = notices_;
  for (const std::string& name : old_agents_) {
    if (std::ranges::count(wired, name, &wiring::Agent::name) == 0) {
      all.push_back(text::format(
          "{0} is left without hooks. Run `openwolf adapters enable {0}` to add openwolf's.",
          name));
    }
  }
  return all;
}

// Whether or not the module is switched on: nothing is rewritten without a copy.
std::string back_up(Engine& engine, const wiring::Plan& plan) {
  backups::Create::Request request;
  for (const wiring::FileChange& change : plan.changes) {
    request.files.push_back(change.path);
  }
  for (const Manifest& plugin : engine.catalog().all()) {
    if (plugin.offers(backups::Create::name)) {
      return call_on<backups::Create>(engine, plugin, request).name;
    }
  }
  throw Error("no module can make a backup, so nothing was changed; install openwolf again");
}

} // namespace wolf
