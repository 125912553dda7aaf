#include "cli/command.hpp"
#include "cli/layout.hpp"
#include "engine/config/context_choice.hpp"
#include "setup/config_file.hpp"
#include "setup/context/choosing.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <charconv>

namespace wolf::cli {
namespace {

// "200000", "200,000" or "200k"; 0 for "off".
int64_t limit_from(std::string_view typed) {
  std::string digits = text::lower(text::trim(typed));
  if (digits == "off") {
    return 0;
  }
  for (size_t at = digits.size(); at > 4 && digits[at - 4] == ','; at -= 4) {
    digits.erase(at - 4, 1);
  }
  if (digits.ends_with('k')) {
    digits.replace(digits.size() - 1, 1, "000");
  }
  int32_t limit = 0;
  const char* end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, limit).ptr != end || limit <= 0) {
    throw Error(text::format(
        "--limit takes a number of tokens, such as 200000 or 200k, or off; not '{}'", typed));
  }
  return limit;
}

// One of the two choices, in one agent.
struct EffectRow {
  bool on = false;
  OrNull<int64_t> tokens{};
  bool global = false; // It comes from the choice for all projects.
  std::vector<std::string> files{};
  OrNull<std::string> obstacle{};
  WOLF_FIELDS(on, tokens, global, files, obstacle)
};

// Where the place's own choice has no effect, the global one may.
EffectRow row_of(const std::string& agent, ContextEffect AgentContext::*part,
                 const ContextOutcome& own, const ContextOutcome& global) {
  const bool is_limit = part == &AgentContext::limit;
  const bool is_chosen = is_limit ? own.limit.has_value() : own.trim.has_value();
  const ContextEffect& here = (*std::ranges::find(own.agents, agent, &AgentContext::name)).*part;
  const auto everywhere = std::ranges::find(global.agents, agent, &AgentContext::name);
  const bool is_global = &own == &global || (everywhere != global.agents.end() && !here.is_on &&
                                             (is_limit || own.trim != false) &&
                                             (is_chosen  ? ((*everywhere).*part).is_on
                                              : is_limit ? global.limit.has_value()
                                                         : global.trim.has_value()));
  const ContextEffect& effect = is_global ? (*everywhere).*part : here;
  return {.on = effect.is_on,
          .tokens = effect.is_on && is_limit ? (is_global ? global : own).limit : std::nullopt,
          .global = effect.is_on && is_global,
          .files = effect.is_on ? effect.files : std::vector<std::string>(),
          .obstacle = effect.obstacle.empty() ? std::nullopt : std::optional(effect.obstacle)};
}

std::string wording_of(const EffectRow& row) {
  if (!row.on) {
    return row.obstacle ? "off: " + *row.obstacle : "off";
  }
  return text::format("{}{}{}", row.tokens ? text::grouped(*row.tokens) + " tokens" : "on",
                      row.global ? ", for all projects" : "",
                      row.files.size() == 1 ? " (" + row.files.front() + ")" : "");
}

Result printed_context(const ContextOutcome& own, const ContextOutcome& global, const Place& place,
                       bool dry_run) {
  const std::optional<int64_t> limit = own.limit ? own.limit : global.limit;
  const bool trim = own.trim.value_or(global.trim.value_or(false));
  Json agents = Json::array();
  std::vector<Row> rows;
  for (const AgentContext& agent : own.agents) {
    const EffectRow limits = row_of(agent.name, &AgentContext::limit, own, global);
    const EffectRow trims = row_of(agent.name, &AgentContext::trim, own, global);
    agents.push(
        Json::object({{"name", agent.name}, {"limit", to_wire(limits)}, {"trim", to_wire(trims)}}));
    rows.push_back({agent.name, "limit", wording_of(limits)});
    rows.push_back({"", "trim", wording_of(trims)});
  }
  std::vector<std::string> notices = own.notices;
  if (own.agents.empty()) {
    notices.emplace_back("No agent is wired; `openwolf init` wires one.");
  }
  if (limit && !own.limit) {
    notices.emplace_back("The limit is your choice for all projects; `openwolf context --limit off "
                         "--global` ends it.");
  }
  if (!own.changes.data.empty() && !dry_run) {
    notices.emplace_back("Restart any agent that is running, so that it reads its settings.");
  }
  return {Json::object({{"root", place.is_global ? Json() : place.site.root},
                        {"dry_run", dry_run},
                        {"limit", to_wire(limit)},
                        {"trim", trim},
                        {"agents", agents},
                        {"files", own.changes.data},
                        {"notices", Json::array_of(notices)}}),
          text::format("{}, the limit {} {} and trimming {}.\n{}\n{}\n{}",
                       place.is_global ? "For all your projects" : "In " + place.site.root,
                       dry_run ? "would be" : "is",
                       limit ? text::grouped(*limit) + " tokens" : "off", trim ? "on" : "off",
                       own.changes.text, table(rows), prefixed(notices, "Note: "))};
}

Result context_command(Engine& engine, const Json& arguments) {
  require_sound_config(engine);
  ContextWish wish;
  if (arguments.has("limit")) {
    wish.limit = limit_from(arguments["limit"].view());
  }
  if (arguments.has("trim")) {
    wish.trim = arguments["trim"] == "on";
  }
  const bool dry_run = arguments["dry_run"].boolean();
  const bool looks = !wish.limit && !wish.trim;
  const bool is_set_up = engine.has_project() && engine.project().is_set_up();
  if (!looks && !is_set_up && !arguments["global"].boolean()) {
    throw Error("no project is set up here; run `openwolf init`, or add --global for all projects");
  }
  const Place place = place_for(engine, arguments["global"].boolean() || !is_set_up);
  const ContextOutcome own = choose_context(engine, place, wish,
                                            looks     ? ContextMode::look
                                            : dry_run ? ContextMode::rehearse
                                                      : ContextMode::change);
  if (place.is_global) {
    return printed_context(own, own, place, dry_run);
  }
  const ContextOutcome global =
      read_context_choice(nullptr).is_empty()
          ? ContextOutcome()
          : choose_context(engine, place_for(engine, true), {}, ContextMode::look);
  return printed_context(own, global, place, dry_run);
}

} // namespace

std::vector<Command> context_commands() {
  return {{command_spec(R"(
      name = "context"
      group = "setup"
      summary = "Have your agents compact at a limit, or trim old tool results. Bare, show the state."
      example = "openwolf context --limit 200000"
      arguments = [
        { name = "limit", value_name = "TOKENS|off", help = "The size of context at which each agent compacts." },
        { name = "trim", choices = ["on", "off"], help = "Replace old tool results with stubs when the cache has expired." },
        { name = "global", type = "flag", help = "For all your projects, in your own settings." },
        { name = "dry-run", type = "flag", help = "Only say what would change." }])"),
           context_command}};
}

} // namespace wolf::cli
