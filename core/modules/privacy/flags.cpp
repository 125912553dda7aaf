#include "modules/privacy/flags.hpp"

#include "modules/privacy/names.hpp"
#include "modules/privacy/shapes.hpp"
#include "modules/privacy/values.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>

namespace wolf::privacy {
namespace {

constexpr size_t longest_user = 128;
constexpr size_t longest_pipe = 256;

constexpr auto password_readers = std::to_array<std::string_view>(
    {"--password-stdin", "--with-token", "sudo -S", "passwd", "secret ", "secrets ", "kinit"});

enum class Form : uint8_t {
  any,         // -p X or -pX
  attached,    // -pX alone; "-p X" asks for the password and names a database.
  after_login, // As `any`, but only for the subcommand "login".
  pair,        // -u user:X
};

struct Program {
  std::string_view name;
  char letter;
  Form form;
};

constexpr auto programs = std::to_array<Program>({
    {"mysql", 'p', Form::attached},
    {"mysqldump", 'p', Form::attached},
    {"mysqladmin", 'p', Form::attached},
    {"mysqlimport", 'p', Form::attached},
    {"mariadb", 'p', Form::attached},
    {"mariadb-dump", 'p', Form::attached},
    {"7z", 'p', Form::attached},
    {"docker", 'p', Form::after_login},
    {"podman", 'p', Form::after_login},
    {"helm", 'p', Form::after_login},
    {"az", 'p', Form::after_login},
    {"oc", 'p', Form::after_login},
    {"sshpass", 'p', Form::any},
    {"mongo", 'p', Form::any},
    {"mongosh", 'p', Form::any},
    {"mongodump", 'p', Form::any},
    {"mongorestore", 'p', Form::any},
    {"redis-cli", 'a', Form::any},
    {"sqlcmd", 'P', Form::any},
    {"ldapsearch", 'w', Form::any},
    {"zip", 'P', Form::any},
    {"unzip", 'P', Form::any},
    {"curl", 'u', Form::pair},
    {"http", 'a', Form::pair},
    {"smbclient", 'U', Form::pair},
    {"mosquitto_pub", 'P', Form::any},
    {"mosquitto_sub", 'P', Form::any},
    {"ldapmodify", 'w', Form::any},
    {"ldapadd", 'w', Form::any},
    {"cqlsh", 'p', Form::any},
    {"cypher-shell", 'p', Form::any},
    {"ipmitool", 'P', Form::any},
});
static_assert(programs.size() <= 32);

// For each first letter, a bit for each length that a program's name has: most words stop here.
constexpr auto name_lengths = [] {
  std::array<uint16_t, 256> lengths{};
  for (const Program& program : programs) {
    lengths[static_cast<unsigned char>(program.name[0])] |=
        static_cast<uint16_t>(1U << program.name.size());
  }
  return lengths;
}();

std::optional<Span> argument_at(std::string_view text, size_t at) {
  const auto [span, quoted] = value_at(text, at);
  const std::string_view value = span.of(text);
  const bool is_next_word = !quoted && text::is_space(text[at - 1]);
  if (is_placeholder(value) || (is_next_word && (value.starts_with('-') || is_filler(value)))) {
    return std::nullopt;
  }
  return span;
}

std::optional<Span> password_of_pair(std::string_view text, size_t at) {
  if (text.substr(at, longest_user).find_first_of(":%") == text.npos) {
    return std::nullopt; // Before the value is read, since that would be read again and again.
  }
  const Span pair = value_at(text, at).span;
  const size_t colon = pair.of(text).find(pair.of(text).find(':') == text.npos ? '%' : ':');
  if (colon == text.npos) {
    return std::nullopt;
  }
  const size_t begin = pair.begin + colon + 1;
  const Span password{begin, pair.end};
  const std::string_view value = password.of(text);
  return is_placeholder(value) || is_listed(value, " pass password ") ? std::nullopt
                                                                      : std::optional(password);
}

// After "mysql" as the name of a folder or a container: find's -print, docker's -p3306:3306.
bool is_other_option(std::string_view rest) {
  const size_t colon = skip(rest, 0, text::is_digit);
  return is_listed(rest, " rint rint0 rintf rune erm ath ") ||
         (colon > 0 && char_at(rest, colon) == ':' &&
          skip(rest, colon + 1, text::is_digit) == rest.size());
}

std::optional<Span> secret_of_short(const Program& program, std::string_view text, Span flag) {
  // Flags without a value may come first in a cluster: curl -sSu
  const bool cluster = program.form == Form::pair && flag.size() <= 6 &&
                       text[flag.end - 1] == program.letter && char_at(text, flag.end) == ' ';
  if (!cluster && char_at(text, flag.begin + 1) != program.letter) {
    return std::nullopt;
  }
  size_t at = cluster ? flag.end : flag.begin + 2;
  if (program.form != Form::attached) {
    at = char_at(text, at) == '=' ? at + 1 : skip_blanks(text, at);
  }
  if (program.form == Form::pair) {
    return password_of_pair(text, at);
  }
  const std::optional<Span> secret = argument_at(text, at);
  return secret && is_other_option(secret->of(text)) ? std::nullopt : secret;
}

} // namespace

void FlagReader::see_word(std::string_view word) {
  logs_in_ |= programs_ != 0 && word == "login";
  if (word.size() >= 16 ||
      (name_lengths[static_cast<unsigned char>(word[0])] >> word.size() & 1) == 0) {
    return;
  }
  const auto* program = std::ranges::find(programs, word, &Program::name);
  if (program != programs.end()) {
    programs_ |= 1U << (program - programs.begin());
  }
}

void FlagReader::follow_command(size_t at) {
  const char c = text_[at];
  const char before = char_at(text_, at - 1);
  const bool continued = before == '\\' || (before == '\r' && char_at(text_, at - 2) == '\\');
  if (is_one_of(c, "\"'") && (quote_ == '\0' || quote_ == c)) {
    quote_ = quote_ == c ? '\0' : c;
  } else if ((c == '\n' && !continued) ||
             (quote_ == '\0' && (is_one_of(c, ";|`") || (c == '&' && before == '&')))) {
    *this = FlagReader(text_);
  }
}

std::optional<Span> FlagReader::piped_password(Span echo) const {
  const std::string_view command = text_.substr(0, echo.end + longest_pipe);
  const size_t first = skip_blanks(command, echo.end);
  Span span = value_at(command, first + (command.substr(first).starts_with("-n ") ? 3 : 0)).span;
  std::string_view rest = command.substr(skip_any(command, span.end, "\\\"' "));
  rest = rest.substr(0, rest.find('\n'));
  const auto is_reader = [rest](std::string_view reader) { return text::contains(rest, reader); };
  if (!rest.starts_with('|') || std::ranges::none_of(password_readers, is_reader)) {
    return std::nullopt;
  }
  span.begin += is_reader("chpasswd") ? span.of(command).find(':') + 1 : 0;
  return is_placeholder(span.of(command)) ? std::nullopt : std::optional(span);
}

std::optional<Span> FlagReader::last_argument(Span program) const {
  const std::string_view command = text_.substr(0, program.end + longest_pipe);
  const size_t end = std::min(command.find_first_of("\n;|`", program.end), command.size());
  std::string_view arguments = Span{program.end, end}.of(command);
  arguments = text::trim_end(
      arguments.substr(0, program.of(command) == "net" ? arguments.find(" /") : end));
  if (std::ranges::count(arguments, ' ') < 2) {
    return std::nullopt;
  }
  const Span span = value_at(command, program.end + arguments.rfind(' ') + 1).span;
  return is_credential(span.of(command)) && !is_placeholder(span.of(command)) ? std::optional(span)
                                                                              : std::nullopt;
}

std::optional<Span> FlagReader::secret_of_long(Span flag) const {
  const std::string_view name = flag.of(text_);
  // In a list of arguments: "--token", "X"
  const bool is_item =
      text_.substr(flag.end).starts_with("\", \"") || text_.substr(flag.end).starts_with("\",\"");
  const char next = char_at(text_, flag.end);
  if ((!is_one_of(next, "= \t") && !is_item) || name.starts_with("--no-") ||
      name.starts_with("--ask-") || name.starts_with("--with-")) {
    return std::nullopt;
  }
  const size_t at = next == '=' ? flag.end + 1 : skip_blanks(text_, flag.end + (is_item ? 2 : 0));
  if (programs_ != 0 && (name == "--user" || name == "--proxy-user")) {
    const std::optional<Span> password = password_of_pair(text_, at);
    return password && is_other_option(value_at(text_, at).span.of(text_)) ? std::nullopt
                                                                           : password;
  }
  const Name kind = name == "--token" || name == "--pass" ? Name::secret : classify(name);
  if (kind == Name::plain) {
    return std::nullopt;
  }
  const std::optional<Span> value = argument_at(text_, at);
  const std::string_view given = value.value_or(Span{}).of(text_);
  if (is_item) {
    return is_credential(given) ? value : std::nullopt;
  }
  return kind == Name::secret ||
                 (kind == Name::key ? is_generated(given, 16) : looks_random(given, 6))
             ? value
             : std::nullopt;
}

std::optional<Span> FlagReader::secret_of(Span flag) {
  if (flag.of(text_).starts_with("--")) {
    return secret_of_long(flag);
  }
  for (size_t row = 0; programs_ >> row != 0; ++row) {
    const Program& program = programs[row];
    if ((programs_ >> row & 1U) == 0 || (program.form == Form::after_login && !logs_in_)) {
      continue;
    }
    const std::optional<Span> secret = secret_of_short(program, text_, flag);
    if (program.name == "sshpass") {
      programs_ &= ~(1U << row); // Only its first flag is its own: sshpass -p X ssh -p 22
    }
    if (secret) {
      return secret;
    }
  }
  return std::nullopt;
}

} // namespace wolf::privacy
