#include "lib/shell/commands.hpp"

#include "lib/text/strings.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace wolf::shell {
namespace {

// Deeper substitutions are read as subshells, and deeper scripts stay words.
constexpr int depth_limit = 16;
constexpr auto shells =
    std::to_array<std::string_view>({"sh", "bash", "zsh", "dash", "ksh", "ash"});

constexpr bool is_one_of(char c, std::string_view set) { return set.find(c) != set.npos; }

// The script that the command hands to another shell, if any.
std::string inner_script(const Command& command) {
  const std::span<const std::string> words = program_words(command);
  if (words.empty()) {
    return {};
  }
  if (words[0] == "eval") {
    return text::join(words.subspan(1), " ");
  }
  if (std::ranges::count(shells, program_name(words[0])) == 0) {
    return {};
  }
  bool takes_script = false;
  for (size_t at = 1; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (!word.starts_with('-') && !word.starts_with('+')) {
      return takes_script ? word : std::string();
    }
    if (!word.starts_with("--")) {
      takes_script |= text::contains(word, "c");
      at += text::lower(word.back()) == 'o' ? 1U : 0U; // -o pipefail
    }
  }
  return {};
}

class Parser {
public:
  Parser(std::string_view script, int depth, std::vector<Command>& commands)
      : script_(script), depth_(depth), commands_(commands) {}

  // Reads to the end, or past the ")" that closes a substitution.
  void read_list(bool in_substitution) {
    Command command;
    size_t open_subshells = 0;
    while (skip_blanks()) {
      const char c = peek();
      if (c == '#') {
        at_ = line_end();
      } else if (ahead("((")) {
        skip_arithmetic();
      } else if (take("()")) {
        command = {}; // The name of a function that is being defined.
      } else if (ahead("&>") || (is_one_of(c, "<>") && !opens_substitution())) {
        read_redirection(command);
      } else if (is_one_of(c, ";&|()\n")) {
        ++at_;
        finish(command);
        if (c == '\n') {
          skip_here_documents();
        } else if (c == '(') {
          ++open_subshells;
        } else if (c == ')' && open_subshells > 0) {
          --open_subshells;
        } else if (c == ')' && in_substitution) {
          return;
        }
      } else if (!skip_descriptor()) {
        command.words.push_back(read_word(command));
      }
    }
    finish(command);
  }

private:
  bool more() const { return at_ < script_.size(); }
  char peek() const { return more() ? script_[at_] : '\0'; }
  bool ahead(std::string_view part) const { return script_.substr(at_).starts_with(part); }
  size_t line_end() const { return std::min(script_.find('\n', at_), script_.size()); }

  bool take(std::string_view part) {
    const bool found = ahead(part);
    at_ += found ? part.size() : 0;
    return found;
  }

  bool take_continuation() { return peek() == '\\' && (take("\\\n") || take("\\\r\n")); }

  bool skip_blanks() {
    while (take(" ") || take("\t") || take("\r") || take_continuation()) {
    }
    return more();
  }

  // The 2 of 2>file.
  bool skip_descriptor() {
    const bool found =
        text::is_digit(peek()) && at_ + 1 < script_.size() && is_one_of(script_[at_ + 1], "<>");
    at_ += found ? 1 : 0;
    return found;
  }

  void skip_arithmetic() {
    size_t open = 0;
    do {
      const char c = script_[at_++];
      open = open + (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0);
    } while (open > 0 && more());
  }

  void finish(Command& command) {
    const std::string script = inner_script(command);
    if (!command.words.empty()) {
      commands_.push_back(std::move(command));
    }
    command = {};
    read_script(script);
  }

  void read_script(std::string_view script) {
    if (!script.empty() && depth_ < depth_limit) {
      Parser(script, depth_ + 1, commands_).read_list(false);
    }
  }

  void read_redirection(Command& command) {
    command.redirected = true;
    const bool here_document = !take("<<<") && (take("<<-") || take("<<"));
    if (!here_document && is_one_of(peek(), "<>&")) {
      ++at_;
      while (is_one_of(peek(), ">&|")) {
        ++at_;
      }
    }
    skip_blanks();
    std::string target = read_word(command);
    if (here_document && !target.empty()) {
      delimiters_.push_back(std::move(target));
    }
  }

  void skip_here_documents() {
    for (const std::string& delimiter : std::exchange(delimiters_, {})) {
      while (more()) {
        std::string_view line = script_.substr(at_, line_end() - at_);
        at_ = std::min(at_ + line.size() + 1, script_.size());
        if (text::trim(line) == delimiter) {
          break;
        }
      }
    }
  }

  std::string read_word(Command& command) {
    std::string word;
    char closer = '\0'; // Inside ${...} or name=(...), blanks and operators belong to the word.
    while (more()) {
      const char c = peek();
      if (take_continuation() || read_substitution(word, command)) {
        continue;
      }
      if (closer == '\0' && (ahead("${") || ahead("=("))) {
        closer = c == '$' ? '}' : ')';
      } else if (closer == '\0' && is_one_of(c, " \t\r\n;&|()<>")) {
        break;
      } else if (c == closer) {
        closer = '\0';
      }
      if (take("$'")) {
        read_escaped_until('\'', word);
      } else if (take("'")) {
        read_single_quoted(word);
      } else if (take("\"")) {
        read_double_quoted(word, command);
      } else if (take("\\")) {
        word += more() ? script_[at_++] : '\\';
      } else {
        command.expands |= is_one_of(c, "$*?[{") || (c == '~' && word.empty());
        word += script_[at_++];
      }
    }
    return word;
  }

  void read_single_quoted(std::string& word) {
    const size_t end = std::min(script_.find('\'', at_), script_.size());
    word += script_.substr(at_, end - at_);
    at_ = std::min(end + 1, script_.size());
  }

  void read_double_quoted(std::string& word, Command& command) {
    while (more() && !take("\"")) {
      if (take_continuation() || (is_one_of(peek(), "$`") && read_substitution(word, command))) {
        continue;
      }
      command.expands |= peek() == '$';
      if (take("\\") && !is_one_of(peek(), "$`\"\\")) {
        word += '\\';
      } else {
        word += script_[at_++];
      }
    }
  }

  // The inside of $'...' or of backticks.
  void read_escaped_until(char quote, std::string& word) {
    while (more() && !take({&quote, 1})) {
      if (quote == '\'' && take("\\n")) {
        word += '\n';
      } else if (take("\\") && peek() != quote && peek() != '\\') {
        word += '\\';
      } else {
        word += script_[at_++];
      }
    }
  }

  bool opens_substitution() const {
    return depth_ < depth_limit && (ahead("$(") || ahead("<(") || ahead(">("));
  }

  bool read_substitution(std::string& word, Command& command) {
    if (!is_one_of(peek(), "$`<>")) {
      return false;
    }
    if (take("`")) {
      std::string script;
      read_escaped_until('`', script);
      read_script(script);
    } else if (ahead("$((")) {
      ++at_;
      skip_arithmetic();
    } else if (opens_substitution()) {
      at_ += 2;
      ++depth_;
      read_list(true);
      --depth_;
    } else {
      return false;
    }
    word += "$()";
    command.expands = true;
    return true;
  }

  std::string_view script_;
  size_t at_ = 0;
  int depth_;
  std::vector<Command>& commands_;
  std::vector<std::string> delimiters_; // Of the here-documents that start on the next line.
};

} // namespace

std::vector<Command> parse(std::string_view script) {
  std::vector<Command> commands;
  Parser(script, 0, commands).read_list(false);
  return commands;
}

} // namespace wolf::shell
