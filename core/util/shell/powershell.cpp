#include "util/shell/powershell.hpp"

#include "util/shell/quoted.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <utility>

namespace wolf::shell {
namespace {

constexpr std::string_view powershell_start = "powershell -Command '";
// Deeper brackets only divide commands.
constexpr int deepest_bracket = 16;

constexpr bool is_among(char c, std::string_view set) { return set.find(c) != set.npos; }

void add_letter(char c, Argument& argument, bool is_quoted) {
  const auto escaped = [](char letter) {
    return letter == '\n' ? "'\n'"
           : text::is_word(letter) || is_among(letter, "./-:=,@+%") || (letter & 0x80) != 0
               ? std::string(1, letter)
               : std::string{'\\', letter};
  };
  const bool expands = is_among(c, "*?") || (c == '~' && argument.plain.empty());
  argument.plain += c;
  argument.word += expands && !is_quoted ? std::string(1, c) : escaped(c);
  argument.path += c == '\\' ? "/" : (expands ? std::string(1, c) : escaped(c));
}

void add_unknown(std::string_view sh, Argument& argument) {
  argument.plain += "$";
  argument.word += sh;
  argument.path += sh;
}

class PowerShellReader {
public:
  PowerShellReader(std::string_view script, int depth) : script_(script), depth_(depth) {}

  // To the end, or past the ")" that closes a bracket.
  std::string read_list(bool is_in_bracket) {
    std::string all;
    std::string source;
    Statement statement;
    while (skip_blanks()) {
      const char c = peek();
      if (c == ')' && is_in_bracket) {
        ++at_;
        break;
      }
      if (is_among(c, ";\n|{})") || ahead("&&") || (c == '&' && !statement.arguments.empty())) {
        const std::string_view link = read_link();
        const std::string command = finish(std::exchange(statement, {}), source);
        all += command.empty() ? "" : command + std::string(link);
        source =
            command.empty() ? source : (link == " | " ? command.substr(0, command.find(' ')) : "");
        if (take_test_of_success() && all.ends_with("; ")) {
          all.replace(all.size() - 2, 2, " && ");
        }
      } else if (c == '&' || (ahead(". ") && statement.arguments.empty())) {
        ++at_;
        statement.is_call = true;
      } else if (c == '>' || (is_among(c, "123456*") && script_.substr(at_ + 1).starts_with('>'))) {
        read_redirection(statement);
      } else if (c == ',') {
        ++at_;
        statement.has_comma = true;
      } else {
        read_part(statement);
      }
    }
    all += finish(statement, source);
    return all.ends_with("; ") ? all.substr(0, all.size() - 2) : all;
  }

private:
  struct Statement {
    std::vector<Argument> arguments;
    std::string redirections;
    std::string group;    // The commands in the bracket that it starts with.
    std::string variable; // That it is assigned to.
    bool is_call = false;
    bool has_comma = false;
  };

  bool more() const { return at_ < script_.size(); }
  char peek() const { return more() ? script_[at_] : '\0'; }
  bool ahead(std::string_view part) const { return script_.substr(at_).starts_with(part); }
  bool take(std::string_view part) {
    const bool found = ahead(part);
    at_ += found ? part.size() : 0;
    return found;
  }
  std::string_view take_until(std::string_view end) {
    const size_t start = at_;
    at_ = std::min(text::find(script_, end, at_), script_.size());
    return script_.substr(start, at_ - start);
  }

  bool skip_blanks() {
    for (;;) {
      if (take("<#")) {
        take_until("#>");
        take("#>");
      } else if (peek() == '#') {
        take_until("\n");
      } else if (!take(" ") && !take("\t") && !take("\r") && !take("`\n") && !take("`\r\n")) {
        return more();
      }
    }
  }

  std::string_view read_link() {
    if (take("&&") || take("||")) {
      return script_[at_ - 1] == '&' ? " && " : " || ";
    }
    const char sign = script_[at_++];
    return sign == '|' ? " | " : (sign == '&' ? " & " : "; ");
  }

  // Windows PowerShell has no &&, and this is what people write for it.
  bool take_test_of_success() {
    skip_blanks();
    const std::string next = text::lower(script_.substr(at_, 40));
    for (const std::string_view test : {"if ($?) {", "if($?){", "if ($lastexitcode -eq 0) {"}) {
      if (next.starts_with(test)) {
        at_ += test.size();
        return true;
      }
    }
    return false;
  }

  void read_redirection(Statement& statement) {
    const char stream = peek() == '>' ? '1' : script_[at_++];
    const bool appends = take(">>");
    if (!appends && take(">") && take("&")) {
      statement.redirections += take("1") && stream != '1' ? " 2>&1" : "";
      return;
    }
    skip_blanks();
    const bool is_dropped = text::starts_with_ignoring_case(script_.substr(at_), "$null");
    const std::string target = read_argument().path;
    statement.redirections += std::string(stream == '1' || stream == '*' ? " >" : " 2>") +
                              (appends ? ">" : "") + (is_dropped ? "/dev/null" : target);
  }

  std::string read_bracket() {
    if (depth_ >= deepest_bracket) {
      return "";
    }
    ++depth_;
    std::string commands = read_list(true);
    --depth_;
    return commands;
  }

  void read_part(Statement& statement) {
    const bool is_first = statement.arguments.empty() && statement.group.empty();
    if (is_first && !statement.is_call && (take("(") || take("@(") || take("$("))) {
      statement.group = read_bracket();
      return;
    }
    if (is_first && ahead("$") && read_assignment(statement)) {
      return;
    }
    const size_t start = at_;
    Argument argument = read_argument();
    at_ += at_ == start ? 1 : 0;
    argument.follows_comma = std::exchange(statement.has_comma, false);
    // [IO.File]::WriteAllText(path, text) is read like a command with two arguments.
    if (is_first && text::contains(argument.plain, "]::")) {
      take("(");
    }
    if (!is_first || !argument.is_bare ||
        !text::is_listed(
            text::lower(argument.plain),
            "catch do else elseif finally for foreach if return switch try until while")) {
      statement.arguments.push_back(std::move(argument));
    }
  }

  bool read_assignment(Statement& statement) {
    size_t end = at_ + 1;
    while (end < script_.size() && (text::is_word(script_[end]) || script_[end] == ':')) {
      ++end;
    }
    const size_t sign = script_.find_first_not_of(" \t+", end);
    if (sign == std::string_view::npos || script_[sign] != '=') {
      return false;
    }
    statement.variable = variable_name(script_.substr(at_ + 1, end - at_ - 1));
    at_ = sign + 1;
    return true;
  }

  static std::string variable_name(std::string_view written) {
    const std::string name = text::lower(written.substr(written.rfind(':') + 1));
    return name == "home" || name == "userprofile"                     ? "HOME"
           : name == "pwd"                                             ? "PWD"
           : !name.empty() && std::ranges::all_of(name, text::is_word) ? name
                                                                       : "_";
  }

  bool read_expansion(Argument& argument) {
    if (take("$(")) {
      add_unknown("\"$( " + read_bracket() + ")\"", argument);
      return true;
    }
    const size_t start = at_ + 1;
    if (take("${")) {
      add_unknown("\"${" + variable_name(take_until("}")) + "}\"", argument);
      take("}");
    } else if (peek() == '$' && start < script_.size() && text::is_word(script_[start])) {
      for (at_ = start; text::is_word(peek()) || (peek() == ':' && at_ - start >= 3);) {
        ++at_;
      }
      add_unknown("\"${" + variable_name(script_.substr(start, at_ - start)) + "}\"", argument);
    }
    return at_ >= start;
  }

  char read_escaped() {
    const char c = more() ? script_[at_++] : '`';
    return c == 'n' ? '\n' : (c == 't' ? '\t' : (c == 'r' ? '\r' : c));
  }

  // After the opening quote. A here-string ends with a line that starts with the quote and an @.
  void read_string(char quote, bool is_here_string, Argument& argument) {
    const std::string end = is_here_string ? std::string{'\n', quote, '@'} : std::string{quote};
    argument.word += "''";
    argument.path += "''";
    while (more()) {
      if (!is_here_string && take(end + end)) {
        add_letter(quote, argument, true);
      } else if (take(end)) {
        return;
      } else if (quote == '"' && take("`")) {
        add_letter(read_escaped(), argument, true);
      } else if (quote != '"' || !read_expansion(argument)) {
        add_letter(script_[at_++], argument, true);
      }
    }
  }

  Argument read_argument() {
    Argument argument{.is_bare = !is_among(peek(), "'\"$@(")};
    if (take("(") || take("@(")) {
      add_unknown("\"$( " + read_bracket() + ")\"", argument);
    } else if (take("@'") || take("@\"")) {
      const char quote = script_[at_ - 1];
      take_until("\n");
      take("\n");
      read_string(quote, true, argument);
      return argument;
    }
    while (more() && !is_among(peek(), " \t\r\n;|&(){},>") && !ahead("`\n") && !ahead("`\r")) {
      if (take("'") || take("\"")) {
        read_string(script_[at_ - 1], false, argument);
      } else if (take("`")) {
        add_letter(read_escaped(), argument, true);
      } else if (!read_expansion(argument)) {
        add_letter(script_[at_++], argument, false);
      }
    }
    return argument;
  }

  std::string finish(const Statement& statement, std::string_view source) const {
    const std::vector<Argument>& arguments = statement.arguments;
    const bool is_value = !arguments.empty() && !arguments[0].is_bare && !statement.is_call;
    if (!statement.variable.empty() && is_value && arguments.size() == 1) {
      return statement.variable + "=" + arguments[0].path;
    }
    std::string command = !statement.group.empty() ? "( " + statement.group + " )"
                          : arguments.empty()      ? ""
                          : !is_value              ? command_as_sh(arguments, source, depth_)
                          : arguments.size() == 1  ? "echo " + arguments[0].word
                                                   : ":";
    // What an operator makes of its operands is not known, but they may hold commands.
    for (const Argument& each : command == ":" ? arguments : std::vector<Argument>()) {
      command += " " + each.word;
    }
    return command + (command.empty() ? "" : statement.redirections);
  }

  std::string_view script_;
  size_t at_ = 0;
  int depth_;
};

} // namespace

std::string in_powershell(std::string_view script) {
  return "powershell -Command " + quoted(script);
}

std::optional<std::string> powershell_in(std::string_view line) {
  if (!line.starts_with(powershell_start) || line.size() == powershell_start.size()) {
    return std::nullopt;
  }
  const size_t size = line.size() - powershell_start.size() - 1;
  std::string script = text::replace_all(line.substr(powershell_start.size(), size), "'\\''", "'");
  return in_powershell(script) == line ? std::optional(std::move(script)) : std::nullopt;
}

std::string as_sh(std::string_view script, int depth) {
  return depth < deepest_bracket ? PowerShellReader(script, depth).read_list(false) : "";
}

} // namespace wolf::shell
