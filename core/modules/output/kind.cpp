#include "modules/output/kind.hpp"

#include "modules/output/lines.hpp"
#include "util/shell/commands.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <optional>

namespace wolf::output {
namespace {

using Words = std::span<const std::string>;

bool is_search_program(std::string_view word) {
  return text::is_listed(shell::program_name(word), " grep egrep fgrep zgrep rg ag ack ");
}

// The script of sed or awk cannot be told from a file, so there one log is enough.
bool prints_only_logs(Words words) {
  const auto may_be_source = [](const std::string& word) {
    return !is_log_file(word) && word.find_first_not_of("+0123456789") != word.npos &&
           !word.starts_with('-');
  };
  return std::ranges::any_of(words, is_log_file) &&
         (text::is_listed(shell::program_name(words[0]), " sed awk ") ||
          std::ranges::none_of(words.subspan(1), may_be_source));
}

// Five or more lines around each match are a way to read code.
bool asks_for_context(Words words) {
  for (size_t index = 1; index < words.size(); ++index) {
    const std::string_view word = words[index];
    const std::string_view flag = word.substr(0, word.find_first_of("0123456789="));
    const bool is_short = flag.size() > 1 && flag[0] == '-' && flag[1] != '-' &&
                          std::string_view("ABC").find(flag.back()) != flag.npos;
    if (!is_short && !(flag.starts_with("--") && flag.ends_with("context"))) {
      continue;
    }
    std::string_view count = word.substr(flag.size());
    count = count.empty() && index + 1 < words.size() ? words[index + 1] : count;
    count.remove_prefix(count.starts_with('=') ? 1 : 0);
    if (!count.empty() && text::is_digit(count[0]) && (count.size() > 1 || count[0] >= '5')) {
      return true;
    }
  }
  return false;
}

Kind kind_of_search(Words words) { return asks_for_context(words) ? Kind::source : Kind::search; }

Kind kind_of_git(Words words) {
  words = words.subspan(1);
  while (!words.empty() && words[0].starts_with('-')) {
    words = words.subspan(words.size() > 1 && (words[0] == "-C" || words[0] == "-c") ? 2 : 1);
  }
  const std::string_view verb = words.empty() ? std::string_view() : words[0];
  if (verb == "grep") {
    return kind_of_search(words);
  }
  // A filter may have taken away the lines by which a diff is known.
  const bool prints_changes = std::ranges::any_of(words, [](const std::string& word) {
    return text::is_listed(word, " -p -u -c --cc --patch ") || word.starts_with("-U") ||
           word.starts_with("-L");
  });
  return text::is_listed(verb, " diff show blame ") || prints_changes ? Kind::source
         : text::is_listed(verb, " log reflog shortlog ")             ? Kind::history
         : text::is_listed(verb, " ls-files ls-tree status branch ")  ? Kind::listing
                                                                      : Kind::other;
}

Kind kind_of_find(Words words) {
  const auto runs = std::ranges::find_if(words, [](const std::string& word) {
    return text::is_listed(word, " -exec -execdir -x -X --exec --exec-batch ");
  });
  if (runs == words.end()) {
    return Kind::listing;
  }
  const Words command(runs + 1, words.end());
  return !command.empty() && is_search_program(command[0]) ? kind_of_search(command) : Kind::other;
}

Kind kind_of_program(Words words) {
  const std::string_view program = shell::program_name(words[0]);
  if (is_search_program(program)) {
    return kind_of_search(words);
  }
  if (program == "git") {
    return kind_of_git(words);
  }
  if (text::is_listed(program, " find fd fdfind ")) {
    return kind_of_find(words);
  }
  if (text::is_listed(program, " cat zcat head tail sed awk nl ")) {
    return prints_only_logs(words) ? Kind::log : Kind::source;
  }
  const bool prints_log = text::is_listed(program, " journalctl dmesg ") ||
                          (text::is_listed(program, " docker docker-compose podman kubectl ") &&
                           std::ranges::find(words, "logs") != words.end());
  return prints_log                                 ? Kind::log
         : text::is_listed(program, " ls tree du ") ? Kind::listing
         : program == "diff"                        ? Kind::source
                                                    : Kind::other;
}

// It prints little, or only passes on what is piped into it.
bool changes_no_kind(const shell::Command& command, Words words, bool is_piped_into) {
  const std::string_view program = shell::program_name(words[0]);
  const bool filters =
      is_search_program(program) ||
      text::is_listed(program, " cat head tail sort uniq cut sed awk tr tee nl column ");
  return text::is_listed(program, " cd pushd popd pwd echo printf true : export set wc ") ||
         (filters && is_piped_into && shell::program_name(command.words[0]) != "xargs");
}

// Those after -e, else the first word that is neither an option nor an option's value.
std::vector<std::string> patterns_in(Words words) {
  const auto program = std::ranges::find_if(words, is_search_program);
  std::vector<std::string> named;
  std::vector<std::string> plain;
  for (auto word = program; word != words.end() && word + 1 != words.end(); ++word) {
    if (*word == "-e" || *word == "--regexp") {
      named.push_back(word[1]);
    } else if (plain.empty() && !word[1].starts_with('-') &&
               !text::is_listed(*word, " -A -B -C -m -g -t -T -f --glob --type --include "
                                       "--exclude --exclude-dir --max-count ")) {
      plain.push_back(word[1]);
    }
  }
  return named.empty() ? plain : named;
}

// Its arguments, else the program itself.
std::vector<std::string> names_in(Words words) {
  std::vector<std::string> names;
  std::ranges::copy_if(words.subspan(1), std::back_inserter(names), [](const std::string& word) {
    return !word.starts_with('-') && word.find_first_not_of("+0123456789") != word.npos;
  });
  return names.empty() ? std::vector{words[0]} : names;
}

} // namespace

std::vector<Subject> subjects_of(std::string_view script) {
  std::vector<Subject> subjects;
  bool is_piped_into = false;
  for (const shell::Command& command : shell::parse(script)) {
    const Words words = shell::program_words(command);
    if (!words.empty() && !changes_no_kind(command, words, is_piped_into)) {
      const Kind kind = kind_of_program(words);
      for (std::string& word : kind == Kind::search ? patterns_in(words) : names_in(words)) {
        subjects.push_back({kind, std::move(word)});
      }
    }
    is_piped_into = command.piped;
  }
  return subjects;
}

Kind kind_of(std::string_view script) {
  std::optional<Kind> found;
  bool is_piped_into = false;
  for (const shell::Command& command : shell::parse(script)) {
    const Words words = shell::program_words(command);
    if (!words.empty() && !changes_no_kind(command, words, is_piped_into)) {
      const Kind kind = kind_of_program(words);
      // Of a pipeline the last program counts; of several commands, the more cautious kind.
      const bool takes_over = !found || (is_piped_into && *found < Kind::source);
      found = takes_over || kind == Kind::source ? kind
              : *found == Kind::source           ? Kind::source
                                                 : std::max(*found, kind);
    }
    is_piped_into = command.piped;
  }
  return found.value_or(Kind::other);
}

std::vector<std::string> ids_fetched_by(std::string_view script) {
  std::vector<std::string> ids;
  if (!text::contains(script, "openwolf")) {
    return ids;
  }
  for (const shell::Command& command : shell::parse(script)) {
    const Words words = shell::program_words(command);
    if (words.size() < 3 || shell::program_name(words[0]) != "openwolf" || words[1] != "output") {
      continue;
    }
    size_t index = 2;
    while (index + 1 < words.size() && words[index].starts_with('-')) {
      index += words[index] == "--grep" || words[index] == "--lines" ? 2U : 1U;
    }
    ids.push_back(words[std::min(index, words.size() - 1)]);
  }
  return ids;
}

} // namespace wolf::output
