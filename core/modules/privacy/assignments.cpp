#include "modules/privacy/detectors.hpp"

#include "modules/privacy/names.hpp"
#include "modules/privacy/shapes.hpp"
#include "modules/privacy/values.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::privacy {
namespace {

constexpr size_t shortest_key = 16;
constexpr size_t shortest_pin = 4;

constexpr std::string_view schemes =
    " bearer basic token bot apikey api-key key negotiate ntlm oauth splunk ssws ";

bool is_capitals(std::string_view name) { return std::ranges::none_of(name, text::is_lower); }

struct Assignment {
  Span name;
  std::string_view key_quote; // With its escapes.
  char sign = '=';
  bool tight = false; // NAME=value, as in a shell, a URL or a call.
  size_t value = 0;
};

// Past the type of `key: str = value`.
size_t past_type(std::string_view text, size_t at) {
  const size_t end = skip(text, at + (char_at(text, at) == '&' ? 1 : 0), text::is_letter);
  return end > at && text.substr(end).starts_with(" = ") ? end + 3 : at;
}

std::optional<Assignment> assignment_at(std::string_view text, Span name) {
  const size_t quote = skip_any(text, name.end, "\\");
  const size_t key_end = is_one_of(char_at(text, quote), "\"'") ? quote + 1 : name.end;
  size_t sign = skip_blanks(text, skip_any(text.substr(0, key_end + 4), key_end, "[]*`"));
  sign += text.substr(sign).starts_with("?=") ? 1U : 0U;        // make
  sign += text.substr(sign).starts_with("string = ") ? 7U : 0U; // Go
  const char next = char_at(text, sign + 1);
  if (!is_one_of(char_at(text, sign), "=:") || next == text[sign]) {
    return std::nullopt;
  }
  const bool bold = text.substr(sign + 1).starts_with("** "); // **Password:** x
  const size_t value = skip_blanks(text, sign + (bold ? 3 : is_one_of(next, "=>") ? 2 : 1));
  return Assignment{name, Span{name.end, key_end}.of(text), text[sign],
                    text[sign] == '=' && value == name.end + 1,
                    text[sign] == ':' ? past_type(text, value) : value};
}

// A line of YAML or INI, where even a plain word is the value and not the start of a sentence.
bool fills_line(std::string_view text, Span name, Span value) {
  size_t start = name.begin;
  while (start > 0 && (text::is_word(text[start - 1]) || text[start - 1] == '.') &&
         name.begin - start < 64) {
    --start;
  }
  const bool is_member =
      text.substr(start).starts_with("self.") || text.substr(start).starts_with("this.");
  while (is_one_of(char_at(text, start - 1), " \t")) {
    --start;
  }
  const size_t end = skip_blanks(text, value.end);
  return !is_member && (start == 0 || text[start - 1] == '\n') &&
         (end == text.size() || is_one_of(text[end], "\r\n#"));
}

bool is_number(std::string_view value) { return std::ranges::all_of(value, text::is_digit); }

bool is_in_environment(std::string_view text, const Assignment& assignment) {
  return assignment.tight && is_capitals(assignment.name.of(text));
}

bool is_bare_secret(std::string_view text, const Assignment& assignment, Span span, Source source) {
  const std::string_view value = span.of(text);
  const std::string_view name = assignment.name.of(text);
  if (is_number(value)) {
    return value.size() >= shortest_pin &&
           (assignment.tight || assignment.sign == ':' || fills_line(text, assignment.name, span));
  }
  if (is_in_environment(text, assignment) || text::starts_with_ignoring_case(name, "x-")) {
    return true;
  }
  const bool is_setting = assignment.sign == ':' && fills_line(text, assignment.name, span);
  if (is_name_from_code(value)) { // But POSTGRES_PASSWORD: my_secret
    return is_setting && is_capitals(name) && !is_capitals(value);
  }
  if (looks_random(value, shortest_pin)) {
    return true;
  }
  if (assignment.tight) { // connect(password=given) passes a variable.
    return !is_one_of(char_at(text, span.end), ",)");
  }
  const bool is_plain_word = text::is_letter(value[0]) &&
                             std::ranges::none_of(value, text::is_digit) &&
                             std::ranges::none_of(value.substr(1), text::is_upper);
  return is_plain_word && !text::equals_ignoring_case(name, value) &&
         (is_setting || (source == Source::person && fills_line(text, assignment.name, span)));
}

bool is_quoted_secret(std::string_view name, std::string_view value, Source source) {
  if (ends_in(name, "phrase") && !is_message(value)) {
    return true;
  }
  std::string letters = text::lower(value);
  std::erase_if(letters, [](char c) { return is_one_of(c, "_-"); });
  // ACCESS_TOKEN = "access_token" names a field.
  return !is_message(value) && !ends_in(name, letters) &&
         (source == Source::person || value.find(' ') == value.npos);
}

// A wallet's words, a passphrase, or an app password in groups of four, up to the line's end.
std::optional<Span> words_at(std::string_view text, size_t at, bool is_phrase) {
  const std::string_view near = text.substr(0, at + 2 * longest_harmless);
  const size_t begin = skip_any(near, at, "\"'");
  size_t end = begin;
  size_t count = 0;
  for (size_t next = begin; text::is_lower(char_at(near, next)); ++count) {
    const Span word{next, skip(near, next, text::is_lower)};
    if (is_phrase ? is_filler(word.of(near)) : word.size() != 4 || is_filler(word.of(near))) {
      return std::nullopt;
    }
    end = word.end;
    next = char_at(near, end) == ' ' ? end + 1 : near.size();
  }
  return count >= 4 && (end == text.size() || is_one_of(text[end], "\r\n\"'"))
             ? std::optional(Span{begin, end})
             : std::nullopt;
}

std::optional<Span> after_scheme(std::string_view text, size_t at) {
  const size_t begin = skip_any(text, at, "\\\"'");
  const Span scheme{begin,
                    skip(text, begin, [](char c) { return text::is_letter(c) || c == '-'; })};
  if (char_at(text, scheme.end) != ' ' || !is_listed(scheme.of(text), schemes)) {
    return std::nullopt;
  }
  const Span span = value_at(text, skip_blanks(text, scheme.end)).span;
  const std::string_view value = span.of(text);
  const bool is_name =
      is_capitals(value) && classify(value) != Name::plain && !looks_random(value, 0);
  return is_placeholder(value) || is_filler(value) || is_name || value == "+" ? std::nullopt
                                                                              : std::optional(span);
}

// In a query or as a JSON key, short names are less ambiguous than in code.
Name classify_in_place(std::string_view text, const Assignment& assignment) {
  const std::string_view name = assignment.name.of(text);
  if (assignment.tight && is_one_of(char_at(text, assignment.name.begin - 1), "?&")) {
    if (is_listed(name, " token auth pass pwd ")) {
      return Name::secret;
    }
    if (is_listed(name, " key sig jwt appid ") || ends_in(name, "signature")) {
      return Name::vague;
    }
    if (name == "code") {
      return Name::key;
    }
  } else if (assignment.tight && is_one_of(char_at(text, assignment.name.begin - 1), " ;.") &&
             (ends_in(name, "session") || ends_in(name, "sid") ||
              is_listed(name, " sessionid jsessionid "))) {
    return Name::key; // A cookie.
  }
  const bool json_token = (name == "token" || name == "pass" || name == "pwd") &&
                          !assignment.key_quote.empty() &&
                          is_one_of(char_at(text, assignment.value), "\\\"'");
  if (json_token) {
    return Name::secret;
  }
  const Name kind = may_name_secret(name) ? classify_at(text, assignment.name) : Name::plain;
  // Most values are too short to matter, and that is quicker to see.
  const std::string_view start = text.substr(assignment.value, shortest_key);
  return kind == Name::plain && start.find_first_of(" \n(") == start.npos && has_secret_inside(name)
             ? Name::key
             : kind;
}

bool is_secret(std::string_view text, const Assignment& assignment, Name name, Value found,
               Source source) {
  const std::string_view value = found.span.of(text);
  const bool in_environment = is_in_environment(text, assignment);
  if (is_placeholder(value) ||
      (!found.quoted && !(in_environment && looks_random(value, 0)) && is_code(value))) {
    return false;
  }
  if (name == Name::key) {
    return !text::contains(text::lower(assignment.name.of(text)), "public") &&
           (is_generated(value, shortest_key) ||
            (in_environment && source != Source::code && looks_random(value, shortest_key) &&
             !text::contains(value, "://")));
  }
  if (source == Source::code) {
    return found.quoted || in_environment ? is_credential(value)
                                          : is_generated(value, shortest_key);
  }
  if (name == Name::vague) {
    return looks_like_password(value) && value != assignment.name.of(text) &&
           (found.quoted || !is_name_from_code(value));
  }
  return found.quoted ? is_quoted_secret(assignment.name.of(text), value, source)
                      : is_bare_secret(text, assignment, found.span, source);
}

} // namespace

std::optional<Secret> assigned_secret(std::string_view text, Span word, Source source) {
  const std::optional<Assignment> assignment = assignment_at(text, word);
  if (!assignment) {
    return std::nullopt;
  }
  const Name name = classify_in_place(text, *assignment);
  const bool is_phrase = ends_in(word.of(text), "phrase") || ends_in(word.of(text), "mnemonic");
  if (name == Name::secret || (is_phrase && word.size() >= 8)) {
    if (const std::optional<Span> words = words_at(text, assignment->value, is_phrase)) {
      return Secret{*words};
    }
  }
  // After a slash it is a file, as in "auth/token:42".
  if (name == Name::plain || (assignment->sign == ':' && char_at(text, word.begin - 1) == '/' &&
                              char_at(text, word.begin - 2) != '/')) {
    return std::nullopt;
  }
  if (ends_in(word.of(text), "authorization")) {
    if (const std::optional<Span> credential = after_scheme(text, assignment->value)) {
      return source != Source::code || is_credential(credential->of(text))
                 ? std::optional(Secret{*credential})
                 : std::nullopt;
    }
  }
  const bool in_backticks = !assignment->tight && char_at(text, assignment->value) == '`';
  const size_t at = assignment->value + (in_backticks ? 1 : 0);
  // A bare value is judged by its start, since each name within one that stays is read again.
  const size_t end =
      is_one_of(char_at(text, at), "\\\"'") ? text.size() : at + 2 * longest_harmless;
  if (!is_secret(text, *assignment, name, value_at(text.substr(0, end), at), source)) {
    return std::nullopt;
  }
  const Value found = value_at(text, at);
  const bool needs_quotes =
      !found.quoted && assignment->sign == ':' && is_number(found.span.of(text));
  return Secret{found.span, needs_quotes ? assignment->key_quote : ""};
}

} // namespace wolf::privacy
