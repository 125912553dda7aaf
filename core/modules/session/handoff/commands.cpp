#include "modules/session/handoff/commands.hpp"

#include "util/shell/commands.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"
#include "util/text/word_list.hpp"

#include <openwolf/event.hpp>

#include <algorithm>

namespace wolf::handoff {
namespace {

constexpr size_t longest_command = 120;
constexpr size_t most_failing = 3;
// A command that is no build or test, and is not tried again within this many, was given up.
constexpr int patience = 10;

// For these, failing is an answer: nothing was found. Or they only pass another's output on.
constexpr std::string_view lookups =
    "[ awk cat cd command cut diff echo egrep find grep head jq ls pwd rg sed sleep sort stat tail "
    "tee test tr tree true type uniq wc which";
constexpr std::string_view check_words =
    "test|spec|lint|build|check|verify|make|tsc|compile|clippy|mypy|ruff|vet|gradle|mvn|jest|tox";

// Without arguments, these run all that there is.
constexpr std::string_view whole_runs = "ctest jest mocha mypy phpunit pytest rspec tox tsc vitest";

// One program of a script, so that "npm test 2>&1 | tail" is the same run as "npm test".
struct Step {
  std::vector<std::string> words;
  std::string folder; // Where the script went first.

  bool is_check() const {
    const auto says_so = [](const std::string& word) {
      return word.size() < 80 && text::contains_any(word, check_words);
    };
    return !text::is_listed(words[0], "git gh rm mv cp mkdir curl") &&
           std::ranges::any_of(words, says_so);
  }
  // "npm test" also runs what "npm test a.js" does, but "make" not what "make test" does.
  bool covers(const Step& other) const {
    return (folder.empty() || other.folder.empty() || folder == other.folder) &&
           (words == other.words || ((words.size() > 1 || text::is_listed(words[0], whole_runs)) &&
                                     !std::ranges::search(other.words, words).empty()));
  }
};

std::vector<Step> steps_of(std::string_view script) {
  std::vector<Step> steps;
  std::string folder;
  for (const shell::Command& command : shell::parse(script)) {
    const auto words = shell::program_words(command);
    if (words.size() == 2 && words[0] == "cd") {
      folder = words[1];
    } else if (!words.empty() && !text::is_listed(words[0], lookups)) {
      Step step{{words.begin(), words.end()}, folder};
      step.words.erase(std::remove(step.words.begin() + 1, step.words.end(), "run"),
                       step.words.end());
      // A second try has another message or other files.
      const size_t telling = words[0] == "git" ? 2 : words[0] == "gh" ? 3 : step.words.size();
      step.words.resize(std::min(step.words.size(), telling));
      steps.push_back(std::move(step));
    }
  }
  return steps;
}

struct Failure {
  std::string command;
  std::vector<Step> steps; // Those that have not run again.
  int commands_since = 0;
};

Failure failure_of(const Call& call, std::vector<Step> steps, std::string_view root) {
  if (std::ranges::any_of(steps, &Step::is_check)) {
    std::erase_if(steps, [](const Step& step) { return !step.is_check(); });
  }
  std::string command = text::one_line(call.data.command);
  for (const std::string& noise :
       {text::format("cd {} && ", root), text::format("{}/", root), std::string(" 2>&1")}) {
    command = root.size() > 1 ? text::replace_all(command, noise, "") : command;
  }
  return {text::shortened(command, longest_command), std::move(steps)};
}

void take_run(const Call& call, std::string_view root, std::vector<Failure>& failures) {
  const std::vector<Step> steps = steps_of(call.data.command);
  std::erase_if(failures, [&](Failure& failure) {
    std::erase_if(failure.steps, [&](const Step& failed) {
      return std::ranges::any_of(steps, [&](const Step& step) { return step.covers(failed); });
    });
    return failure.steps.empty() ||
           (++failure.commands_since > patience && !failure.steps.front().is_check());
  });
  if (call.data.failed && !steps.empty()) {
    failures.insert(failures.begin(), failure_of(call, steps, root));
  }
}

} // namespace

std::vector<std::string> failing_commands(const History& history, std::string_view root) {
  std::vector<Failure> failures;
  for (const Turn& turn : history) {
    for (const Call& call : turn.calls) {
      if (call.key == name_of(EventKind::after_shell) && (call.data.failed || !failures.empty())) {
        take_run(call, root, failures);
      }
    }
  }
  std::vector<std::string> commands;
  for (size_t at = 0; at < std::min(failures.size(), most_failing); ++at) {
    commands.push_back(failures[at].command);
  }
  return commands;
}

bool commits(const Call& call) {
  // Also behind a wrapper, and as `git -C FOLDER commit`.
  const auto is_commit = [](const shell::Command& command) {
    auto word = std::ranges::find(command.words, "git");
    const auto left = command.words.end() - word;
    word += left > 3 && text::is_listed(word[1], "-C -c") ? 3 : std::min<ptrdiff_t>(left, 1);
    return word != command.words.end() && *word == "commit";
  };
  return call.key == name_of(EventKind::after_shell) && !call.data.failed &&
         text::contains(call.data.command, "commit") &&
         std::ranges::any_of(shell::parse(call.data.command), is_commit);
}

} // namespace wolf::handoff
