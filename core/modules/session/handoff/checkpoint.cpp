#include "modules/session/handoff/checkpoint.hpp"

#include "contracts/handoff.hpp"
#include "contracts/host.hpp"
#include "contracts/host_topics.hpp"
#include "formats/private_tags.hpp"
#include "util/git/folders.hpp"
#include "util/platform/clock.hpp"
#include "util/shell/commands.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <set>

namespace wolf::handoff {
namespace {

constexpr size_t longest_text = 400;
constexpr size_t longest_command = 120;
constexpr size_t most_files = 12;
constexpr size_t most_failing = 3;

// Filtered before it is cut, since half a secret is not recognised.
std::string brief(const Host& host, std::string_view words, size_t characters,
                  TextKind kind = TextKind::prose) {
  constexpr size_t filtered_bytes = 16'384;
  return text::shortened(
      text::one_line(host.redact(text::prefix_within(words, filtered_bytes), kind)), characters);
}

// An agent passes its own messages as prompts too, in a tag such as <task-notification>.
bool is_from_agent(std::string_view prompt) {
  prompt = text::trim(prompt);
  const std::string_view tag = prompt.substr(0, prompt.find('>'));
  return tag.starts_with('<') && text::contains(tag, "-") &&
         prompt.ends_with(text::format("</{}>", tag.substr(1)));
}

// "/model opus" steers the agent, while "/fix the date parser" states work, as may "/etc/hosts".
bool is_bare_slash_command(std::string_view prompt) {
  const std::vector<std::string_view> words = text::split(prompt, ' ');
  return prompt.starts_with('/') && !text::contains(words.front().substr(1), "/") &&
         words.size() <= 3;
}

// "yes, go on" says nothing of what the work is.
bool states_goal(std::string_view prompt) {
  std::string words = text::lower(prompt);
  std::ranges::replace_if(
      words,
      [](char c) {
        return text::contains(".,!?;:-", {&c, 1});
      },
      ' ');
  return std::ranges::any_of(text::split(words, ' '), [](std::string_view word) {
    return !word.empty() &&
           !text::is_listed(
               word, " again ahead carry continue do done fine go going good great it ja keep lgtm "
                     "looks next no ok okay on please proceed resume sounds sure thank thanks that "
                     "try weiter y yeah yep yes you – — … 👍 ");
  });
}

// For these, failing is an answer: nothing was found.
bool is_lookup(std::string_view script) {
  return std::ranges::all_of(shell::parse(script), [](const shell::Command& command) {
    const auto words = shell::program_words(command);
    return words.empty() ||
           text::is_listed(
               words[0],
               " [ cat cd command diff echo egrep find grep head ls rg sed sort stat tail test "
               "type wc which ");
  });
}

void observe_command(const Host& host, const Event& event) {
  const std::string key = text::content_hash(text::one_line(event.command));
  if (event.failed && !is_lookup(event.command)) {
    append(host.session(), key,
           FailedCommand{
               brief(host, event.command, longest_command, text::kind_to_keep(event.command))},
           TextKind::filtered);
  } else if (const auto last = find_last<FailedCommand>(host.session(), {.key = key});
             last && last->data) {
    append(host.session(), key, FailedCommand{});
  }
}

Json failing_commands(const Session& log) {
  auto records = find_all<FailedCommand>(log);
  std::ranges::reverse(records);
  std::set<std::string> seen;
  Json failing = Json::array();
  for (const auto& record : records) {
    if (seen.insert(record.key).second && record.data && failing.size() < most_failing) {
      failing.push(*record.data);
    }
  }
  return failing;
}

// The latest first.
std::vector<std::string> changed_files(const Session& log) {
  auto writes = find_all<host::EventRecord>(log, {.key = name_of(EventKind::after_write)});
  std::ranges::reverse(writes);
  std::set<std::string> seen;
  std::vector<std::string> files;
  for (const auto& write : writes) {
    for (const auto& file : write.data.files) {
      if (!write.data.failed && !file.path.starts_with(".wolf/") && seen.insert(file.path).second) {
        files.push_back(text::shortened(text::one_line(file.path), 200) +
                        (file.change == name_of(Change::remove) ? " (deleted)" : ""));
      }
    }
  }
  return files;
}

} // namespace

bool keeps_words(const Host& host) {
  return call<host::SettingValue>(host, {.name = "recall.sessions"}) != false;
}

void observe(const Host& host, const Event& event) {
  if (event.kind == EventKind::after_shell) {
    observe_command(host, event);
  } else if (!keeps_words(host)) {
    return;
  } else if (event.kind == EventKind::prompt && event.actor.empty() && !is_from_agent(event.text)) {
    if (const std::string prompt = brief(host, event.text, longest_text);
        states_goal(prompt) && !is_bare_slash_command(prompt)) {
      append(host.session(), "", Goal{prompt});
    }
  } else if (event.kind == EventKind::turn_end && !event.text.empty()) {
    append(host.session(), "", Answer{brief(host, event.text, longest_text)});
  }
}

Json checkpoint_of(const Host& host, const Event& event) {
  const Session log = host.session();
  const bool has_words = keeps_words(host);
  const auto goal = has_words ? find_last<Goal>(log) : std::nullopt;
  std::vector<std::string> files = changed_files(log);
  const Json failing = failing_commands(log);
  if (!goal && files.empty() && failing.empty()) {
    return {};
  }
  // An answer to an earlier goal would read as the answer to this one.
  const auto answer = find_last<Answer>(log, {.after = goal ? goal->position : 0});
  const size_t more = files.size() - std::min(files.size(), most_files);
  files.resize(files.size() - more);
  const git::Head head = git::head_of(host.project_root()).value_or(git::Head{});
  return Json::object(
      {{"id", text::content_hash(text::format("{} {}", event.agent, event.session)).substr(0, 8)},
       {"agent", event.agent},
       {"session", event.session},
       {"time", platform::now_ms()},
       {"goal", goal ? goal->data : Goal{}},
       {"files", Json::array_of(files)},
       {"more_files", more},
       {"failing", failing},
       {"answer", answer && has_words ? answer->data : Answer{}},
       {"branch", head.branch},
       {"commit", head.commit}});
}

} // namespace wolf::handoff
