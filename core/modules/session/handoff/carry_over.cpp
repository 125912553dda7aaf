#include "modules/session/handoff/carry_over.hpp"

#include "contracts/host.hpp"
#include "formats/names.hpp"
#include "modules/session/handoff/checkpoint.hpp"
#include "modules/session/handoff/commands.hpp"
#include "modules/session/handoff/outdated.hpp"
#include "modules/session/handoff/prompts.hpp"
#include "modules/session/handoff/touched.hpp"
#include "modules/session/handoff/wording.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>

namespace wolf::handoff {
namespace {

constexpr int64_t prompt_tokens = 450;
constexpr int weight_of_a_wish = 2;
constexpr int recent_turns = 3;
// A shorter log is read in about the time that it takes to find what was prepared.
constexpr uint64_t longest_log_read_at_clear = 32U << 10U;

struct Candidate {
  const Turn* turn = nullptr;
  int weight = 0;
};

// The newest first. `shown` holds the prompts that have a line of their own.
std::vector<Candidate> candidates_in(const History& history, int clears_ago,
                                     std::vector<std::string_view> shown) {
  std::vector<Candidate> candidates;
  std::set<std::string> shapes;
  for (auto turn = history.rbegin(); turn != history.rend(); ++turn) {
    // People stop the agent, and type the prompt again with more.
    const auto repeats_it = [&](std::string_view later) { return later.starts_with(turn->prompt); };
    if (turn->prompt.empty() || std::ranges::any_of(shown, repeats_it)) {
      continue;
    }
    shown.emplace_back(turn->prompt);
    // A run of prompts that differ only in a number must not crowd out the others.
    std::string shape = turn->prompt;
    std::erase_if(shape, text::is_digit);
    // A question is no aside if it led to a change, or to what is being done now.
    const bool matters = intent_of(turn->prompt) == Intent::question &&
                         (changes_files(*turn) || turn - history.rbegin() < recent_turns);
    const int weight = weight_of(turn->prompt) + (matters ? 1 : 0);
    // Of a conversation that was cleared and followed by another, only wishes may still hold.
    if (weight >= (turn->clears_ago <= clears_ago ? 0 : weight_of_a_wish)) {
      candidates.push_back({&*turn, shapes.insert(shape).second ? weight : -1});
    }
  }
  return candidates;
}

struct Prompts {
  std::vector<std::string> wishes;
  std::vector<std::string> others;
};

// The weightiest that fit, the newest first.
Prompts chosen_from(std::vector<Candidate> candidates) {
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::weight);
  int64_t room = prompt_tokens;
  std::vector<Candidate> chosen;
  for (const Candidate& each : candidates) {
    if (const int64_t tokens = text::estimate_tokens(each.turn->prompt) + 3; tokens <= room) {
      room -= tokens;
      chosen.push_back(each);
    }
  }
  std::ranges::sort(chosen, std::greater(), &Candidate::turn);
  Prompts prompts;
  for (const auto& [turn, weight] : chosen) {
    (weight >= weight_of_a_wish ? prompts.wishes : prompts.others).push_back("- " + turn->prompt);
  }
  return prompts;
}

bool can_recall(const Host& host) {
  return keeps_words(host) && call<host::SettingValue>(host, {.name = "recall.enabled"}) == true;
}

History whole_history(const Host& host, std::string_view agent) {
  History history = cleared_history(host, agent, Detail::every_call);
  std::ranges::move(own_history(host, Detail::every_call), std::back_inserter(history));
  return history;
}

Told compose(const Host& host, History history, std::string_view lang, bool is_clear) {
  const Wording& wording = wording_for(lang);
  std::vector<Saying> sayings;
  for (Turn& turn : history) {
    sayings.push_back({&turn.prompt, turn.time});
  }
  mark_outdated(host, sayings);

  std::vector<std::string> work;
  Prompts prompts;
  const auto has_prompt = [](const Turn& turn) { return !turn.prompt.empty(); };
  const auto latest = std::find_if(history.rbegin(), history.rend(), has_prompt);
  if (const Turn* goal = goal_in(history)) {
    const Turn& first = *std::ranges::find_if(history, [&](const Turn& turn) {
      return has_prompt(turn) && turn.clears_ago == goal->clears_ago;
    });
    add_line(work, wording.goal, goal->prompt);
    add_line(work, wording.first, goal->prompt.starts_with(first.prompt) ? "" : first.prompt);
    add_line(work, wording.latest, latest->prompt == goal->prompt ? "" : latest->prompt);
    prompts = chosen_from(
        candidates_in(history, goal->clears_ago, {goal->prompt, first.prompt, latest->prompt}));
  }
  for (const std::string& command : failing_commands(history, host.project_root())) {
    add_line(work, wording.failing, command);
  }
  // A compaction leaves a summary, and a clear nothing.
  add_line(work, wording.answer, is_clear && latest != history.rend() ? latest->answer : "");
  const TouchedFiles files = touched_files(host, history);

  Told told;
  const auto add = [&](std::string_view title, double share, std::vector<std::string> lines) {
    if (!lines.empty()) {
      told.push_back({.title = std::string(title),
                      .priority = 100 - std::ssize(told),
                      .share = share,
                      .lines = std::move(lines),
                      .filtered = true,
                      .carried = true});
    }
  };
  add(is_clear ? wording.cleared : wording.compacted, 0.25, work);
  add(wording.wishes, 0.33, prompts.wishes);
  add(wording.changed_files, 0.3, files.changed);
  add(wording.read_files, 0.2, files.read);
  add(wording.prompts, 0.1, prompts.others);
  if (!told.empty()) {
    told.front().subject = work_subject;
    told.front().title += can_recall(host) ? wording.recall : "";
  }
  return told;
}

// What can change a carry-over while no prompt comes and no call ends.
std::string basis_of(const Host& host, std::string_view lang) {
  return text::format("{} {} {} {}", lang, keeps_words(host), can_recall(host),
                      host.notes().stamp(knowledge::cerebrum_archive_file));
}

// `where` names a session's log. None if the conversation has gone on since.
std::optional<Told> prepared_in(const Host& host, Query where,
                                const open::Digest::Request& request) {
  where.key = request.source;
  const auto prepared = find_last<Prepared>(host.session(), where);
  if (!prepared || prepared->data.basis != basis_of(host, request.lang)) {
    return std::nullopt;
  }
  where.key = {};
  where.after = prepared->data.position;
  const bool has_gone_on = std::ranges::any_of(
      find_all<host::EventRecord>(host.session(), where), [](const Call& event) {
        return event.key == name_of(EventKind::prompt) || event.key.starts_with("after_");
      });
  return has_gone_on ? std::nullopt : std::optional(Told{prepared->data.sections});
}

} // namespace

void prepare_carry_over(const Host& host, const Event& event) {
  const auto last = find_last<host::EventRecord>(host.session());
  // Some agents tell of a compaction only with the start that follows it.
  if (!event.actor.empty() || !last || last->key != name_of(event.kind)) {
    return;
  }
  const bool is_clear = event.kind == EventKind::turn_end;
  if (is_clear && (last->position <= longest_log_read_at_clear ||
                   call<host::SettingValue>(host, {.name = "hooks.background"}) == false)) {
    return;
  }
  const std::string lang = host.shared_config()["lang"].string();
  const std::string basis = basis_of(host, lang);
  History history = whole_history(host, event.agent);
  append(host.session(), name_of(is_clear ? Source::clear : Source::compact),
         Prepared{last->position, basis,
                  compose(host, is_clear ? as_cleared(std::move(history)) : std::move(history),
                          lang, is_clear)},
         TextKind::output);
}

Told carry_over(const Host& host, const open::Digest::Request& request) {
  const bool is_clear = request.source == name_of(Source::clear);
  const Session log = host.session();
  std::optional<Told> told = prepared_in(host, {}, request);
  // A session that has only just begun has nothing to add to the one that was cleared.
  if (const auto follows = is_clear && !told ? find_last<Follows>(log) : std::nullopt;
      follows && !find_last<host::EventRecord>(log)) {
    told = prepared_in(host, {.agent = request.agent, .session = follows->key}, request);
  }
  return told ? *told : compose(host, whole_history(host, request.agent), request.lang, is_clear);
}

} // namespace wolf::handoff
