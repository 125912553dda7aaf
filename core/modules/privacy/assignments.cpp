#include "modules/privacy/assignments.hpp"

#include "lib/text/strings.hpp"
#include "modules/privacy/values.hpp"

#include <algorithm>
#include <array>

namespace wolf::privacy {
namespace {

constexpr size_t shortest_random = 6;
constexpr size_t shortest_key = 16;
constexpr size_t shortest_pin = 4;

constexpr auto secret_endings = std::to_array<std::string_view>(
    {"password",     "passwd",        "passphrase",  "passwort",      "secret",     "apikey",
     "secretkey",    "accesskey",     "privatekey",  "encryptionkey", "signingkey", "masterkey",
     "accountkey",   "secretkeybase", "accesstoken", "authtoken",     "apitoken",   "refreshtoken",
     "privatetoken", "bottoken",      "dbpass"});
constexpr auto vague_endings = std::to_array<std::string_view>(
    {"token", "credential", "credentials", "authorization", "cookie"});
constexpr std::string_view schemes = " bearer basic token bot apikey negotiate ntlm ";

// The last two letters of every word that is reacted to here or in phrases.cpp.
constexpr std::string_view last_letters =
    "al at ed en er et ey ie ig ls on pw rd re rt se ss th wd wt";
constexpr auto last_letter_table = [] {
  std::array<uint32_t, 26> table{};
  for (size_t at = 0; at < last_letters.size(); at += 3) {
    table[static_cast<size_t>(last_letters[at] - 'a')] |= 1U << (last_letters[at + 1] - 'a');
  }
  return table;
}();

// Whatever the case and the separators: X-Api-Key and apiKey both end in "apikey".
bool ends_in(std::string_view name, std::string_view ending) {
  while (!name.empty() && !ending.empty()) {
    if (text::lower(name.back()) == ending.back()) {
      ending.remove_suffix(1);
    } else if (text::is_letter(name.back())) {
      return false;
    }
    name.remove_suffix(1);
  }
  return ending.empty();
}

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
  const size_t end = skip(text, at, text::is_letter);
  return end > at && text.substr(end).starts_with(" = ") ? end + 3 : at;
}

std::optional<Assignment> assignment_at(std::string_view text, Span name) {
  const size_t quote = skip_any(text, name.end, "\\");
  const size_t key_end = is_one_of(char_at(text, quote), "\"'") ? quote + 1 : name.end;
  const size_t sign = skip_blanks(text, skip_any(text, key_end, "]*`"));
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

bool is_bare_secret(std::string_view text, const Assignment& assignment, Span span) {
  const std::string_view value = span.of(text);
  const std::string_view name = assignment.name.of(text);
  if (is_number(value)) {
    return value.size() >= shortest_pin;
  }
  if (looks_random(value, shortest_pin) || text::starts_with_ignoring_case(name, "x-")) {
    return true;
  }
  if (assignment.tight) { // connect(password=password) passes a variable.
    return is_capitals(name) || !is_one_of(char_at(text, span.end), ",)");
  }
  const bool is_variable = classify(value) != Name::plain && value.find('_') != value.npos;
  const bool is_plain_word =
      text::is_letter(value[0]) && std::ranges::none_of(value.substr(1), text::is_upper);
  return is_plain_word && !is_variable && !text::equals_ignoring_case(name, value) &&
         fills_line(text, assignment.name, span);
}

std::optional<Span> after_scheme(std::string_view text, size_t at) {
  const size_t begin = skip_any(text, at, "\\\"'");
  const Span scheme{begin, skip(text, begin, text::is_letter)};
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
    if (is_listed(name, " key sig jwt ") || ends_in(name, "signature")) {
      return Name::vague;
    }
  }
  const bool json_token = name == "token" && !assignment.key_quote.empty() &&
                          is_one_of(char_at(text, assignment.value), "\\\"'");
  return json_token ? Name::secret : classify(name);
}

} // namespace

bool may_name_secret(std::string_view word) {
  const char last = text::lower(word.back());
  const char before = text::lower(char_at(word, word.size() - 2));
  if (!text::is_lower(last) || !text::is_lower(before)) {
    return word.size() > shortest_pin; // PASSWORD_2
  }
  return (last_letter_table[static_cast<size_t>(before - 'a')] >> (last - 'a') & 1U) != 0;
}

Name classify(std::string_view name) {
  name = name.substr(name.size() - std::min<size_t>(name.size(), 40));
  const auto ends_name = [name](std::string_view ending) { return ends_in(name, ending); };
  if (std::ranges::any_of(secret_endings, ends_name)) {
    return Name::secret;
  }
  const std::string_view last = name.substr(name.find_last_of("_-") + 1);
  if (last == "TOKEN" || (last != name && (last == "PASS" || last == "PWD" || last == "PW"))) {
    return Name::secret;
  }
  if (std::ranges::any_of(vague_endings, ends_name) || is_listed(last, " pass pwd pw auth ")) {
    return Name::vague;
  }
  return last == "KEY" || last == "PAT" ? Name::key : Name::plain;
}

std::optional<Secret> assigned_secret(std::string_view text, Span word) {
  const std::optional<Assignment> assignment = assignment_at(text, word);
  if (!assignment) {
    return std::nullopt;
  }
  const Name name = classify_in_place(text, *assignment);
  // After a slash it is a file, as in "auth/token:42".
  if (name == Name::plain || (assignment->sign == ':' && char_at(text, word.begin - 1) == '/' &&
                              char_at(text, word.begin - 2) != '/')) {
    return std::nullopt;
  }
  if (ends_in(word.of(text), "authorization")) {
    if (const std::optional<Span> credential = after_scheme(text, assignment->value)) {
      return Secret{*credential};
    }
  }
  const bool in_backticks = !assignment->tight && char_at(text, assignment->value) == '`';
  const auto [span, quoted] = value_at(text, assignment->value + (in_backticks ? 1 : 0));
  const std::string_view value = span.of(text);
  const bool in_environment =
      assignment->tight && is_capitals(word.of(text)) && looks_random(value, 0);
  if (is_placeholder(value) || (!quoted && !in_environment && is_code(value))) {
    return std::nullopt;
  }
  const bool is_secret =
      name != Name::secret ? looks_random(value, name == Name::key ? shortest_key : shortest_random)
                           : quoted || is_bare_secret(text, *assignment, span);
  const bool needs_quotes = !quoted && assignment->sign == ':' && is_number(value);
  return is_secret ? std::optional(Secret{span, needs_quotes ? assignment->key_quote : ""})
                   : std::nullopt;
}

} // namespace wolf::privacy
