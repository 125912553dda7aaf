#include "util/shell/commands.hpp"

#include "util/shell/launchers.hpp"
#include "util/shell/powershell.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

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
  if (text::is_listed(program_name(words[0]), "pwsh pwsh.exe powershell powershell.exe")) {
    const auto flag = std::ranges::find_if(words, [](const std::string& word) {
      return word.size() > 1 && text::starts_with_ignoring_case("-command", word);
    });
    return flag == words.end() ? "" : as_sh(text::join(std::span(flag + 1, words.end()), " "));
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

// As in `bash <<EOF` or `sh -es <<EOF`.
bool runs_its_input(const Command& command) {
  const std::span<const std::string> words = program_words(command);
  return !words.empty() && std::ranges::count(shells, program_name(words[0])) != 0 &&
         std::ranges::all_of(words.subspan(1),
                             [](const std::string& word) { return word.starts_with('-'); });
}

// One whose body starts on the next line.
struct HereDocument {
  std::string delimiter;
  std::optional<size_t> reader; // The index of its command.
};

// What the parsers of a script and of its inner scripts share.
struct Reading {
  bool with_launchers = false;
  std::vector<Command> commands{};
  std::vector<size_t> subshells{}; // Where each open one begins.
};

// How the commands of a script come to be run.
struct Setting {
  int depth = 0;
  bool substituted = false;
  std::string launcher{};
  bool elsewhere = false;
};

class Parser {
public:
  Parser(std::string_view script, Setting setting, Reading& reading)
      : script_(script), setting_(std::move(setting)), reading_(reading),
        commands_(reading.commands) {}

  // Reads to the end, or past the ")" that closes a substitution.
  void read_list(bool in_substitution) {
    Command command;
    size_t open_subshells = 0;
    const size_t outer_subshells = reading_.subshells.size();
    if (setting_.depth > 0) {
      reading_.subshells.push_back(commands_.size());
    }
    while (skip_blanks()) {
      const char c = peek();
      command.nested = setting_.depth > 0 || open_subshells > 0;
      if (c == '#') {
        at_ = line_end();
      } else if (ahead("((")) {
        skip_arithmetic();
      } else if (take("()")) {
        command = {}; // The name of a function that is being defined.
      } else if (ahead("&>") || (is_one_of(c, "<>") && !opens_substitution())) {
        read_redirection(command, '1');
      } else if (is_one_of(c, ";&|()\n")) {
        finish(command, read_link());
        after_subshell_ = c == ')';
        if (c == '\n') {
          read_here_documents();
        } else if (c == '(') {
          ++open_subshells;
          reading_.subshells.push_back(commands_.size());
        } else if (c == ')' && open_subshells > 0) {
          --open_subshells;
          reading_.subshells.pop_back();
        } else if (c == ')' && in_substitution) {
          break;
        }
      } else if (at_descriptor()) {
        ++at_;
        read_redirection(command, c);
      } else {
        command.words.push_back(read_word(command));
      }
    }
    finish(command, Link::always);
    after_subshell_ = false;
    reading_.subshells.resize(outer_subshells);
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
  bool at_descriptor() const {
    return text::is_digit(peek()) && at_ + 1 < script_.size() && is_one_of(script_[at_ + 1], "<>");
  }

  void skip_arithmetic() {
    size_t open = 0;
    do {
      const char c = script_[at_++];
      open = open + (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0);
    } while (open > 0 && more());
  }

  Link read_link() {
    const char sign = script_[at_++];
    if (sign == '&') {
      return take("&") ? Link::if_passed : Link::background;
    }
    if (sign != '|') {
      return Link::always;
    }
    return !take("&") && take("|") ? Link::if_failed : Link::pipe;
  }

  // What follows a subshell or an inner script joins its last command to the next.
  void link_last(Link link) {
    if (!commands_.empty() && commands_.back().link == Link::always) {
      commands_.back().link = link;
    }
  }

  void finish(Command& pending, Link link) {
    if (pending.words.empty() && pending.outputs.empty()) {
      link_last(after_subshell_ ? link : Link::always);
      if (pending.redirected) {
        pending = {};
      }
      return;
    }
    Command command = std::exchange(pending, {});
    command.link = link;
    command.piped = link == Link::pipe;
    if (command.words.empty()) {
      link_last(after_subshell_ ? Link::if_passed : Link::always);
      command.words = {":"}; // A redirection alone still writes its file.
    }
    command.depth = reading_.subshells.size();
    command.subshell = reading_.subshells.empty() ? 0 : reading_.subshells.back();
    command.substituted = setting_.substituted;
    command.launcher = setting_.launcher;
    command.elsewhere = setting_.elsewhere;
    Setting inner = setting_;
    std::string script = inner_script(command);
    if (const auto launched =
            reading_.with_launchers ? launched_by(program_words(command)) : std::nullopt) {
      script = launched->script;
      inner.launcher = launched->launcher;
      inner.elsewhere |= launched->elsewhere;
    }
    const size_t position = commands_.size();
    if (command.input && command.input->empty() && !documents_.empty() &&
        !documents_.back().reader) {
      documents_.back().reader = position;
    }
    commands_.push_back(std::move(command));
    read_script(script, inner);
    if (commands_.size() > position + 1) {
      commands_[position].link = Link::runs_next;
      link_last(link);
    }
  }

  void read_script(std::string_view script, Setting setting) {
    if (!script.empty() && setting.depth++ < depth_limit) {
      Parser(script, std::move(setting), reading_).read_list(false);
    }
  }

  Setting of_substitution() const {
    Setting setting = setting_;
    setting.substituted = true;
    return setting;
  }

  std::string_view read_operator() {
    const size_t start = at_;
    if (!take("<<<") && !take("<<-") && !take("<<")) {
      do {
        ++at_;
      } while (is_one_of(peek(), ">&|"));
    }
    return script_.substr(start, at_ - start);
  }

  void read_redirection(Command& command, char descriptor) {
    const std::string_view sign = read_operator();
    skip_blanks();
    const size_t start = at_;
    Command operand;
    std::string target = read_word(operand);
    command.redirected = true;
    if (!sign.starts_with('<') && !sign.ends_with('&') && !target.empty() &&
        !target.starts_with("/dev/")) {
      command.outputs.push_back(target);
    }
    if (sign == "<<<") {
      command.input = target + "\n";
      command.input_expands = operand.expands;
    } else if (sign.starts_with("<<") && !target.empty()) {
      command.input = "";
      command.input_expands = script_.substr(start, at_ - start) == target; // It has no quotes.
      documents_.push_back({std::move(target), std::nullopt});
    } else if (descriptor == '1' && !sign.starts_with('<')) {
      command.output_file = operand.expands || sign.ends_with('&') ? "" : target;
      command.appends = sign.ends_with(">>");
    }
  }

  std::string_view read_until_line(std::string_view delimiter) {
    const size_t start = at_;
    while (more()) {
      const size_t end = at_;
      at_ = std::min(line_end() + 1, script_.size());
      if (text::trim(script_.substr(end, at_ - end)) == delimiter) {
        return script_.substr(start, end - start);
      }
    }
    return script_.substr(start);
  }

  void read_here_documents() {
    for (const auto& [delimiter, reader] : std::exchange(documents_, {})) {
      const std::string_view body = read_until_line(delimiter);
      if (reader) {
        commands_[*reader].input = body;
        read_script(runs_its_input(commands_[*reader]) ? body : "", setting_);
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
    return setting_.depth < depth_limit && (ahead("$(") || ahead("<(") || ahead(">("));
  }

  bool read_substitution(std::string& word, Command& command) {
    if (!is_one_of(peek(), "$`<>")) {
      return false;
    }
    if (take("`")) {
      std::string script;
      read_escaped_until('`', script);
      read_script(script, of_substitution());
    } else if (ahead("$((")) {
      ++at_;
      skip_arithmetic();
    } else if (opens_substitution()) {
      at_ += 2;
      const Setting outer = std::exchange(setting_, of_substitution());
      ++setting_.depth;
      read_list(true);
      setting_ = outer;
    } else {
      return false;
    }
    word += "$()";
    command.expands = true;
    return true;
  }

  std::string_view script_;
  size_t at_ = 0;
  Setting setting_;
  Reading& reading_;
  std::vector<Command>& commands_;
  std::vector<HereDocument> documents_;
  bool after_subshell_ = false;
};

std::vector<Command> commands_of(std::string_view script, Reading reading) {
  // The line that only carries a PowerShell script is none of its commands.
  const std::optional<std::string> carried = powershell_in(script);
  const std::string translated = carried ? as_sh(carried->substr(0, longest_parsed)) : "";
  Parser(carried ? std::string_view(translated) : script.substr(0, longest_parsed), {}, reading)
      .read_list(false);
  return std::move(reading.commands);
}

} // namespace

std::vector<Command> parse(std::string_view script) { return commands_of(script, {}); }

std::vector<Command> parse_with_launchers(std::string_view script) {
  return commands_of(script, {.with_launchers = true});
}

} // namespace wolf::shell
