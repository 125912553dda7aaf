#include "modules/rules/cerebrum/forbidden_command.hpp"

#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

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

// Their arguments are text to show, search for or store.
constexpr std::string_view only_mention = "echo printf grep rg openwolf";

bool command_matches(Words command, Words pattern) {
  const std::string_view program = shell::program_name(command[0]);
  if (is_flag(pattern[0])) {
    return !text::is_listed(program, only_mention) &&
           has_exactly(flags_of(command.subspan(1)), pattern[0]) &&
           has_arguments(command.subspan(1), pattern);
  }
  return program == shell::program_name(pattern[0]) &&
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

} // namespace

Script::Script(std::string_view text)
    : commands(shell::parse(text)), has_pipe(text.find('|') != text.npos) {
  std::erase_if(commands, [](const shell::Command& command) { return command.words.empty(); });
}

bool ForbiddenCommand::is_run_by(const Script& script) const {
  return is_valid() && (script.has_pipe || !pattern_.has_pipe) &&
         !std::ranges::search(script.commands, pattern_.commands,
                              [](const shell::Command& command, const shell::Command& pattern) {
                                return command_matches(command, pattern);
                              })
              .empty();
}

} // namespace wolf::cerebrum
