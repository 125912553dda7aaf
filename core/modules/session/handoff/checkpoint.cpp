#include "modules/session/handoff/checkpoint.hpp"

#include "contracts/handoff.hpp"
#include "formats/private_tags.hpp"
#include "modules/session/handoff/commands.hpp"
#include "modules/session/handoff/prompts.hpp"
#include "modules/session/handoff/touched.hpp"
#include "util/git/folders.hpp"
#include "util/markdown/markdown.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <set>

namespace wolf::handoff {
namespace {

constexpr size_t longest_text = 400;
constexpr size_t most_files = 12;

// Far more is filtered than kept, since half a secret is not recognised.
std::string filtered(const Host& host, std::string_view words) {
  constexpr size_t filtered_bytes = 32'768;
  return host.redact(text::prefix_within(words, filtered_bytes));
}

// A plan that the agent wrote and the user approved is named, and not quoted.
std::string gist_of_prompt(const Host& host, const Event& event) {
  std::string gist = gist_of(filtered(host, event.text));
  if (const std::string plan = filtered(host, event.output); !text::trim(plan).empty()) {
    std::string_view title = text::lines(text::trim(plan)).front();
    title = knowledge::heading_of(title).level > 0 ? knowledge::heading_of(title).title : title;
    title.remove_prefix(title.starts_with("Plan: ") ? title.find(' ') + 1 : 0);
    gist =
        text::one_line(text::format("Approved plan \"{}\" {}", text::shortened(title, 120), gist));
  }
  return gist;
}

bool is_side_question(const Turn& turn) {
  return intent_of(turn.prompt) == Intent::question && !changes_files(turn);
}

// The latest first.
std::vector<std::string> changed_files(const Host& host, const History& history) {
  std::vector<host::EventRecord::File> changes;
  for (const Turn& turn : history) {
    for (const Call& call : turn.calls) {
      std::ranges::move(changes_in(call), std::back_inserter(changes));
    }
  }
  std::ranges::reverse(changes);
  std::set<std::string> seen;
  std::vector<std::string> files;
  for (const host::EventRecord::File& file : changes) {
    if (seen.insert(file.path).second) {
      const bool is_deleted = file.change == name_of(Change::remove) && is_gone(host, file.path);
      files.push_back(text::shortened(text::one_line(file.path), 200) +
                      (is_deleted ? " (deleted)" : ""));
    }
  }
  return files;
}

bool ends_with_commit(const History& history) {
  bool committed = false;
  for (const Turn& turn : history) {
    for (const Call& call : turn.calls) {
      committed = commits(call) || (committed && changes_in(call).empty());
    }
  }
  return committed;
}

// An answer to an earlier goal or to a side question would read as the answer to this one.
std::string answer_in(const History& history, const Turn* goal) {
  for (const Turn& turn : history | std::views::reverse) {
    if (&turn == goal || (!turn.answer.empty() && !is_side_question(turn))) {
      return turn.answer;
    }
  }
  return "";
}

// Wording cannot tell every remark from new work, least of all in another language.
std::string earlier_goal_in(const History& history, const Turn* goal) {
  const auto last_change = std::find_if(history.rbegin(), history.rend(), changes_files);
  const Turn* earlier = goal_in({history.begin(), last_change.base()});
  return earlier == nullptr || earlier == goal || ends_with_commit(history) ? "" : earlier->prompt;
}

History turns_on(const std::string& branch, const History& all) {
  History turns = all;
  std::erase_if(turns, [&](const Turn& turn) { return turn.branch.value_or(branch) != branch; });
  // Work that is committed to a new branch has moved there.
  return ends_with_commit(turns) && std::ranges::none_of(turns, changes_files) ? all : turns;
}

} // namespace

void observe(const Host& host, const Event& event) {
  if (event.kind == EventKind::session_end) {
    append(host.session(), "", Ended{.cleared = event.source == Source::clear});
  } else if (event.kind == EventKind::after_shell) {
    if (text::contains(text::lower(event.command), "<private")) {
      const std::string command = host.redact(event.command, text::kind_to_keep(event.command));
      append(host.session(), "", FailedCommand{text::shortened(command, longest_text)},
             TextKind::filtered);
    }
  } else if (!event.actor.empty() || !keeps_words(host)) {
    return;
  } else if (event.kind == EventKind::prompt) {
    if (const std::string gist = gist_of_prompt(host, event); intent_of(gist) != Intent::assent) {
      append(host.session(), "", Prompt{gist});
    }
  } else if (event.kind == EventKind::turn_end && !event.text.empty()) {
    append(host.session(), "",
           Answer{text::shortened(text::one_line(filtered(host, event.text)), longest_text)});
  }
}

const Turn* goal_in(std::span<const Turn> history) {
  const Turn* goal = nullptr;
  bool is_open = false; // The goal is work, and has not been committed.
  for (const Turn& turn : history) {
    const Intent intent = intent_of(turn.prompt);
    const bool is_aside = intent <= Intent::chore || is_side_question(turn);
    if (!turn.prompt.empty() && (goal == nullptr || intent == Intent::work ||
                                 (is_aside ? is_side_question(*goal) : !is_open))) {
      goal = &turn;
      is_open = !is_aside;
    }
    is_open = is_open && std::ranges::none_of(turn.calls, commits);
  }
  return goal;
}

std::optional<Checkpoint> checkpoint_of(const Host& host, const Event& event) {
  const git::Head head = git::head_of(host.project_root()).value_or(git::Head{});
  History turns = turns_on(head.branch, own_history(host, Detail::outcomes));
  if (goal_in(turns) == nullptr && std::ranges::any_of(turns, changes_files)) {
    // The user cleared a conversation, and said only "go on".
    const History cleared = cleared_history(host, event.agent, Detail::outcomes);
    turns.insert(turns.begin(), cleared.begin(), cleared.end());
  }
  const Turn* goal = goal_in(turns);
  Checkpoint checkpoint{
      .id = text::content_hash(text::format("{} {} {}", event.agent, event.session, head.branch))
                .substr(0, 8),
      .agent = std::string(event.agent),
      .session = std::string(event.session),
      .time = platform::now_ms(),
      .goal = goal != nullptr ? goal->prompt : "",
      .earlier_goal = earlier_goal_in(turns, goal),
      .files = changed_files(host, turns),
      .failing = failing_commands(turns, host.project_root()),
      .answer = answer_in(turns, goal),
      .branch = head.branch,
      .commit = head.commit,
      .committed = ends_with_commit(turns)};
  checkpoint.more_files = std::ssize(checkpoint.files);
  checkpoint.files.resize(std::min(checkpoint.files.size(), most_files));
  checkpoint.more_files -= std::ssize(checkpoint.files);
  return goal != nullptr || checkpoint.has_work() ? std::optional(checkpoint) : std::nullopt;
}

} // namespace wolf::handoff
