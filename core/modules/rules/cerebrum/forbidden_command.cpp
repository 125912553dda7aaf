#include "modules/rules/cerebrum/forbidden_command.hpp"

#include "util/shell/powershell.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <iterator>

namespace wolf::cerebrum {
namespace {

using Words = std::span<const std::string>;

bool is_flag(std::string_view word) { return word.size() > 1 && word.front() == '-'; }

// "-rf", but not find's "-delete".
bool is_cluster(std::string_view word) {
  return is_flag(word) && word.size() <= 5 && std::ranges::all_of(word.substr(1), text::is_letter);
}

std::vector<std::string_view> flags_of(Words arguments) {
  std::vector<std::string_view> flags;
  bool is_message = false;
  for (const std::string& word : arguments) {
    if (word == "--") {
      break;
    }
    if (is_flag(word) && !is_message) {
      flags.push_back(word);
    }
    is_message = word == "-m" || word == "-am" || word == "--message";
  }
  return flags;
}

bool has_exactly(const std::vector<std::string_view>& flags, std::string_view wanted) {
  return std::ranges::any_of(flags, [&](std::string_view flag) {
    return flag.starts_with(wanted) && (flag.size() == wanted.size() || flag[wanted.size()] == '=');
  });
}

// "-rf" is also given as "-fr", "-rfv" or "-r -f".
bool has_flag(const std::vector<std::string_view>& flags, std::string_view wanted) {
  const auto has_letter = [&](char letter) {
    return std::ranges::any_of(flags, [&](std::string_view flag) {
      return is_cluster(flag) && flag.find(letter) != flag.npos;
    });
  };
  return has_exactly(flags, wanted) ||
         (is_cluster(wanted) && std::ranges::all_of(wanted.substr(1), has_letter));
}

// Only options and their values may come first: "git -C app push", but not "git stash push".
bool has_subcommand(Words arguments, std::string_view name) {
  bool may_be_value = false;
  for (const std::string& word : arguments) {
    if (word == name) {
      return true;
    }
    if (!is_flag(word) && !may_be_value && !word.starts_with('+')) {
      return false;
    }
    may_be_value = is_flag(word) && word.find('=') == word.npos;
  }
  return false;
}

bool has_arguments(Words arguments, Words wanted) {
  if (!wanted.empty() && !wanted[0].empty() && std::ranges::all_of(wanted[0], text::is_lower) &&
      !has_subcommand(arguments, wanted[0])) {
    return false;
  }
  const std::vector<std::string_view> flags = flags_of(arguments);
  auto next = arguments.begin();
  for (const std::string& word : wanted) {
    if (is_flag(word) && word != "--") {
      if (!has_flag(flags, word)) {
        return false;
      }
    } else if (next = std::find(next, arguments.end(), word); next == arguments.end()) {
      return false;
    } else {
      ++next;
    }
  }
  return true;
}

// To rm, -R and --recursive are -r, and --force is -f.
std::vector<std::string> in_short_form(Words arguments) {
  std::vector<std::string> words(arguments.begin(), arguments.end());
  for (std::string& word : words) {
    if (word == "--recursive" || word == "--force") {
      word = word.substr(1, 2);
    } else if (is_cluster(word)) {
      std::ranges::replace(word, 'R', 'r');
    }
  }
  return words;
}

// Their arguments are text to show, search for or store.
constexpr std::string_view only_mention = "echo printf grep rg openwolf";

bool command_matches(Words command, Words pattern) {
  const std::string_view program = shell::program_name(command[0]);
  if (is_flag(pattern[0])) {
    return !text::is_listed(program, only_mention) &&
           has_exactly(flags_of(command.subspan(1)), pattern[0]) &&
           has_arguments(command.subspan(1), pattern);
  }
  const std::string_view wanted = shell::program_name(pattern[0]);
  if (program == "rm" && wanted == "rm") {
    return has_arguments(in_short_form(command.subspan(1)), in_short_form(pattern.subspan(1)));
  }
  return (program == wanted || (wanted == "pip" && program == "pip3")) &&
         has_arguments(command.subspan(1), pattern.subspan(1));
}

// A rule may name the wrapper itself, as "sudo rm" does.
bool command_matches(const shell::Command& command, const shell::Command& pattern) {
  const Words words = command.words;
  const size_t wrappers = words.size() - shell::program_words(command).size();
  const Words wanted_program = shell::program_words(pattern);
  const Words wanted_wrappers =
      Words(pattern.words).first(pattern.words.size() - wanted_program.size());
  const Words front = words.first(wrappers);
  const bool wrapped = std::ranges::all_of(wanted_wrappers, [&](const std::string& word) {
    return std::ranges::find(front, word) != front.end();
  });
  return wrapped &&
         (wanted_program.empty() ||
          (wrappers < words.size() && command_matches(words.subspan(wrappers), wanted_program)));
}

// In a clause that says to use it, and no word against it.
bool is_advised(std::string_view launcher, std::string_view rule) {
  const std::string words = text::lower(rule);
  for (size_t at = words.find(launcher); at != words.npos; at = words.find(launcher, at + 1)) {
    const size_t start = words.find_last_of(",;.:!(", at) + 1;
    const std::string clause = " " + words.substr(start, at - std::min(start, at));
    if (text::contains_any(clause, " use | via | through | with | always | prefer | only ") &&
        !text::contains_any(clause, " never | not |n't |n’t | no | avoid | instead of | even ")) {
      return true;
    }
  }
  return false;
}

bool starts_with_cmdlet(std::string_view text) {
  const std::string_view name = text.substr(0, text.find(' '));
  const size_t dash = name.find('-');
  return dash != name.npos && dash + 1 < name.size() && text::is_upper(name[0]) &&
         text::is_upper(name[dash + 1]);
}

} // namespace

ForbiddenCommand::ForbiddenCommand(std::string_view text)
    : pattern_(starts_with_cmdlet(text) ? shell::in_powershell(text) : std::string(text), false) {}

Script::Script(std::string_view text, bool with_launchers)
    : commands(with_launchers ? shell::parse_with_launchers(text) : shell::parse(text)),
      has_pipe(text.find('|') != text.npos) {}

bool ForbiddenCommand::is_run_by(const Script& script, std::string_view rule) const {
  if (!is_valid() || (pattern_.has_pipe && !script.has_pipe)) {
    return false;
  }
  const auto matches = [&](const shell::Command& command, const shell::Command& pattern) {
    return command_matches(command, pattern) &&
           (command.launcher.empty() || !is_advised(command.launcher, rule));
  };
  // What a launcher runs comes between it and the next command of a pattern.
  std::vector<shell::Command> outer;
  if (pattern_.commands.size() > 1) {
    std::ranges::copy_if(script.commands, std::back_inserter(outer),
                         [](const shell::Command& command) { return command.launcher.empty(); });
  }
  return !std::ranges::search(script.commands, pattern_.commands, matches).empty() ||
         !std::ranges::search(outer, pattern_.commands, matches).empty();
}

} // namespace wolf::cerebrum
