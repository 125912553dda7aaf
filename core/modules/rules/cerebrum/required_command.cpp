#include "modules/rules/cerebrum/required_command.hpp"

#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <string>

namespace wolf::cerebrum {
namespace {

using shell::Link;
using Commands = std::vector<shell::Command>;

// With one of these, a command does a part of its work, or none.
constexpr std::string_view narrowing_flags =
    "--help -h --version --dry-run --list --listTests --collect-only --no-run --filter --workspace "
    "--grep -run --testNamePattern --testPathPattern";

struct Spelling {
  std::vector<std::string_view> operands; // With the program.
  std::vector<std::string_view> flags;
};

// A number after a flag is its value.
Spelling spelling_of(const shell::Command& command) {
  Spelling spelling;
  bool after_flag = false;
  for (const std::string& word : shell::program_words(command)) {
    const bool is_flag = word.starts_with('-');
    if (is_flag || (after_flag && text::is_digit(word[0]))) {
      spelling.flags.emplace_back(word);
    } else if (spelling.operands.empty()) {
      spelling.operands.push_back(shell::program_name(word));
    } else if (word != "run" || spelling.operands.size() > 1 ||
               !text::is_listed(spelling.operands[0], "npm pnpm yarn")) {
      spelling.operands.emplace_back(word);
    }
    after_flag = is_flag;
  }
  return spelling;
}

bool does_the_same(const shell::Command& command, const shell::Command& required) {
  const Spelling given = spelling_of(command);
  const Spelling wanted = spelling_of(required);
  const auto is_given = [&](std::string_view flag) {
    return std::ranges::count(given.flags, flag) > 0;
  };
  const auto narrows = [&](std::string_view flag) {
    return text::is_listed(flag.substr(0, flag.find('=')), narrowing_flags) &&
           std::ranges::count(wanted.flags, flag) == 0;
  };
  return given.operands == wanted.operands && std::ranges::all_of(wanted.flags, is_given) &&
         std::ranges::none_of(given.flags, narrows) && command.elsewhere == required.elsewhere;
}

bool has_pipefail(std::span<const shell::Command> earlier) {
  bool is_on = false;
  for (const shell::Command& command : earlier) {
    const std::span<const std::string> words = shell::program_words(command);
    if (words.size() > 2 && words[0] == "set" && words.back() == "pipefail") {
      is_on = words[words.size() - 2].starts_with('-');
    }
  }
  return is_on;
}

// What follows `||` in `|| exit 1` and `|| { echo failed; exit 1; }`.
bool gives_up(std::span<const shell::Command> rest) {
  for (const shell::Command& command : rest) {
    const std::span<const std::string> words = shell::program_words(command);
    if (!words.empty() && words[0] == "exit") {
      const bool keeps_code = &command == rest.data();
      return command.depth == 0 && (words.size() > 1 ? words[1] != "0" : keeps_code);
    }
    if (rest.front().words[0] != "{" || command.words[0] == "}") {
      break;
    }
  }
  return false;
}

// The launcher or `sh -c` through which the command at `at` is run, or else that command.
size_t outermost(const Commands& commands, size_t at) {
  while (at > 0 && commands[at - 1].link == Link::runs_next) {
    --at;
  }
  return at;
}

bool may_be_skipped(const Commands& commands, size_t at) {
  while (at > 0 && commands[at - 1].substituted) {
    --at;
  }
  return at > 0 && commands[at - 1].link == Link::if_failed;
}

} // namespace

std::vector<Stretch> runs_of(std::string_view required, const Commands& commands) {
  Commands wanted = shell::parse_with_launchers(required);
  // An agent's shell may be in that folder already.
  if (wanted.size() > 1 && wanted.front().words[0] == "cd") {
    wanted.erase(wanted.begin());
  }
  std::vector<Stretch> runs;
  for (size_t first = 0; !wanted.empty() && first + wanted.size() <= commands.size(); ++first) {
    const auto is_alike = [&](const shell::Command& part, const shell::Command& command) {
      return does_the_same(command, part) && (&part == &wanted.back() || part.link == command.link);
    };
    if (std::ranges::equal(wanted, std::span(commands).subspan(first, wanted.size()), is_alike)) {
      runs.push_back({first, first + wanted.size() - 1});
    }
  }
  return runs;
}

// `set -e` does not count: it has no effect where an agent runs the script as part of an && list.
bool must_pass(const Commands& commands, Stretch run, size_t next) {
  const size_t start = outermost(commands, run.first);
  const std::vector<std::string>& opening = commands[start].words;
  if (next <= run.last || commands[run.last].substituted || commands[run.last].launcher == "find" ||
      std::ranges::count(opening, "!") > 0 || may_be_skipped(commands, start)) {
    return false;
  }
  const bool pipefail = has_pipefail(std::span(commands).first(start));
  bool is_chained = false;
  for (size_t at = run.last; at < next; ++at) {
    const shell::Command& command = commands[at];
    const auto rest = std::span(commands).subspan(at + 1);
    if (command.substituted) {
      continue;
    }
    switch (command.link) {
    case Link::runs_next:
      break;
    case Link::if_passed:
      is_chained = true;
      break;
    case Link::pipe: {
      const bool pipes_group =
          !rest.empty() && rest.front().depth < command.depth && command.subshell <= run.last;
      if (!pipefail && (!is_chained || pipes_group)) {
        return false;
      }
      break;
    }
    case Link::if_failed:
      return gives_up(rest);
    case Link::background:
      return false;
    case Link::always:
      return rest.empty() ||
             (opening[0] == "if" && next < commands.size() &&
              std::ranges::none_of(rest.first(next - at), [](const shell::Command& each) {
                return text::is_listed(each.words[0], "fi else elif");
              }));
    }
  }
  return is_chained || next == commands.size();
}

std::string_view what_hides_status(const Commands& commands, Stretch run) {
  const bool pipefail = has_pipefail(std::span(commands).first(outermost(commands, run.first)));
  for (size_t at = run.last; at < commands.size(); ++at) {
    const Link link = commands[at].substituted ? Link::runs_next : commands[at].link;
    if (link == Link::pipe && !pipefail) {
      return "a pipe hides its exit status, whatever it prints; to shorten the output, put "
             "`set -o pipefail;` first";
    }
    if (link == Link::if_failed) {
      return "`||` hides its exit status";
    }
    if (link == Link::background) {
      return "nothing waits for it after `&`";
    }
    if (link == Link::always && at + 1 < commands.size()) {
      return "the command after `;` or a line break hides its exit status";
    }
  }
  return "the script around it hides its exit status";
}

} // namespace wolf::cerebrum
