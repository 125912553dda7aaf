#include "modules/privacy/detectors.hpp"

#include "modules/privacy/shapes.hpp"
#include "modules/privacy/values.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>

namespace wolf::privacy {
namespace {

constexpr size_t shortest_spoken_key = 16;
constexpr size_t longest_step = 64;
constexpr int most_steps = 9;

// BEFORE WORD AFTER VALUE. Prose uses the same words, so a value must look random, unless the
// phrase is one of SQL and the value is quoted.
struct Phrase {
  std::string_view before;
  std::string_view word; // Empty: any name of a secret.
  std::string_view after;
  size_t shortest = 6;
  bool quotes_suffice = false;
};

constexpr auto phrases = std::to_array<Phrase>({
    {"", "bearer", " ", 16},
    {"", "identified", " by ", 6, true},
    {"with ", "mysql_native_password", " by ", 6, true},
    {"with ", "caching_sha2_password", " by ", 6, true},
    {"with ", "password", " ", 6, true},
    {"login ", "password", " ", 6, true},
    {"encrypted ", "password", " ", 6, true},
    {"", "convertto-securestring", " ", 6, true},
    {"", "convertto-securestring", " -string ", 6, true},
    {"set ", "", " "},
    {"env ", "", " "},
    {"define('", "", "', "},
    {"define(\"", "", "\", "},
});

// After the name of a secret, these keep the sentence about it. "The password hash is" is not.
constexpr std::string_view tails =
    " at changed del der du for from für has here i in of on para pour reset rotated set should "
    "that they updated used value we will you для от ";
constexpr std::string_view links = " are be es est is ist was é - -- -> => = | — – → ";
constexpr std::string_view after_link =
    " actually changed currently just now reset set still this ";

bool stands_at(const Phrase& phrase, std::string_view text, Span word, Name name) {
  return phrase.after[0] == char_at(text, word.end) &&
         (phrase.word.empty() ? name == Name::secret : phrase.word.size() == word.size()) &&
         word.begin >= phrase.before.size() &&
         (phrase.word.empty() || text::equals_ignoring_case(word.of(text), phrase.word)) &&
         text::starts_with_ignoring_case(text.substr(word.begin - phrase.before.size()),
                                         phrase.before) &&
         text::starts_with_ignoring_case(text.substr(word.end), phrase.after);
}

// Up to a space; empty at the line's end, and for what is too long to be a word.
Span step_at(std::string_view text, size_t at) {
  const size_t end = skip(text.substr(0, at + longest_step), at,
                          [](char c) { return !text::is_space(c) && !is_one_of(c, "\"\\"); });
  return {at, end - at < longest_step ? end : at};
}

Value marked_value_at(std::string_view text, size_t at) {
  const bool is_bold = text.substr(at).starts_with("**") && char_at(text, at + 2) != '*';
  const size_t mark = is_bold ? 2 : text.substr(at).starts_with("“") ? 3 : 0;
  Value value = value_at(text, at + mark + (is_one_of(char_at(text, at + mark), "`(") ? 1 : 0));
  const size_t end = value.span.of(text).find(is_bold ? "**" : "”");
  value.span.end = mark > 0 && end != text.npos ? value.span.begin + end : value.span.end;
  return value;
}

// `is_linked`: an "is" or a colon says that the value follows.
std::optional<Span> secret_at(std::string_view text, size_t at, Name name, bool is_linked) {
  const auto [span, quoted] = marked_value_at(text, at);
  const std::string_view value = span.of(text);
  if (is_placeholder(value) || (!quoted && is_code(value))) {
    return std::nullopt;
  }
  if (!quoted && !is_linked && name == Name::secret && !is_generated(value, shortest_spoken_key) &&
      (is_name_from_code(value) || value.find_first_of(",=") != value.npos)) {
    return std::nullopt;
  }
  const bool is_pin = value.size() >= 4 && std::ranges::all_of(value, text::is_digit);
  const bool is_secret = name != Name::secret ? is_generated(value, shortest_spoken_key)
                         : is_linked
                             ? looks_like_password(value) || is_pin ||
                                   (quoted && !is_message(value) && !is_name_from_code(value))
                             : is_credential(value);
  return is_secret ? std::optional(span) : std::nullopt;
}

// Alone on the next line that holds something, perhaps in a fence.
std::optional<Span> secret_below(std::string_view text, size_t at, Name name) {
  const std::string_view near = text.substr(0, at + longest_step);
  at = skip(near, at, text::is_space);
  if (near.substr(at).starts_with("```")) {
    at = skip(near, skip(near, at + 3, text::is_letter), text::is_space);
  }
  const std::optional<Span> secret = secret_at(text, at, name, false);
  const size_t end = secret ? skip_any(text, secret->end, "\"'`, \t") : 0;
  return secret && (end == text.size() || is_one_of(text[end], "\r\n")) &&
                 secret->of(text).find('=') >= secret->size() - 2
             ? secret
             : std::nullopt;
}

std::optional<Span> secret_after_link(std::string_view text, size_t at, Name name) {
  for (int count = 0; count < most_steps; ++count) {
    at = skip_any(text, at, " \t:");
    const Span step = step_at(text, at);
    const std::string_view word = step.of(text);
    if (is_one_of(char_at(text, at), "\r\n")) {
      return secret_below(text, at, name);
    }
    if (!is_listed(word.substr(0, word.find(':')), after_link) &&
        !is_listed(word, " to ** | |- > >- ")) {
      break;
    }
    at = step.end;
  }
  return secret_at(text, at, name, true);
}

std::optional<Span> secret_after(std::string_view text, size_t at, Name name) {
  at = skip_any(text, at, "`*");
  for (const std::string_view link : {":", "：", "是", "は", "'s "}) {
    if (text.substr(at).starts_with(link)) {
      const size_t next = skip_any(text, at + link.size(), " \t|>-");
      // What follows a plain colon on its line is an assignment's value.
      return link != ":" || is_one_of(char_at(text, next), "\r\n") ||
                     (char_at(text, at - 2) & 0x80) != 0
                 ? secret_after_link(text, at + link.size(), name)
                 : std::nullopt;
    }
  }
  if (!is_one_of(char_at(text, at), " \t")) {
    return name == Name::secret && is_one_of(char_at(text, at), "\r\n")
               ? secret_below(text, at, name)
               : std::nullopt;
  }
  if (const size_t next = skip_blanks(text, at); char_at(text, next) == '(') {
    if (const std::optional<Span> secret = secret_at(text, next, Name::key, false)) {
      return secret;
    }
  }
  for (int count = 0; count < most_steps; ++count) {
    const Span step = step_at(text, skip_blanks(text, at));
    const std::string_view word = step.of(text);
    if (word == "=" && count == 0) {
      break;
    }
    if (is_listed(word, links) ||
        (word.ends_with(':') && is_listed(word.substr(0, word.size() - 1), links))) {
      return word.size() == 1 && word != "="
                 ? secret_at(text, skip_blanks(text, step.end), name, false)
                 : secret_after_link(text, step.end, name);
    }
    const bool goes_on = count > 0 || word.starts_with('(') || word == ":" ||
                         is_listed(word.substr(0, word.find(':')), tails);
    if (word == "to") {
      if (const auto secret = secret_at(text, skip_blanks(text, step.end), name, false)) {
        return secret;
      }
    } else if (!goes_on) {
      return secret_at(text, step.begin, name, false);
    } else if (word.ends_with(':')) {
      return secret_after_link(text, step.end, name);
    } else if (word.empty() || is_one_of(word.back(), ".,;!?*") ||
               is_listed(word, " and but or ")) {
      break;
    }
    at = step.end;
  }
  return std::nullopt;
}

// "X is the password", "X as the API key"
std::optional<Span> secret_before(std::string_view text, Span word, Name name) {
  const size_t from = word.begin - std::min<size_t>(word.begin, 24);
  for (const std::string_view link :
       {" is the ", " is my ", " as the ", " as my ", " as its ", " as your ", " for the "}) {
    const size_t found = Span{from, word.begin}.of(text).rfind(link);
    if (found == text.npos ||
        std::ranges::count(Span{from + found + link.size(), word.begin}.of(text), ' ') > 1 ||
        (char_at(text, word.end) == ' ' && text::is_letter(char_at(text, word.end + 1)) &&
         !is_filler(step_at(text, word.end + 1).of(text)))) {
      continue;
    }
    size_t begin = from + found;
    while (begin > 0 && !text::is_space(text[begin - 1]) && text[begin - 1] != '"' &&
           from + found - begin < longest_harmless) {
      --begin;
    }
    return secret_at(text.substr(0, from + found), begin, name, false);
  }
  return std::nullopt;
}

// admin / X, admin:X, "as admin with X"
std::optional<Span> password_of_login(std::string_view text, size_t at) {
  at = skip_any(text, at, ":*");
  for (int count = 0; count < most_steps && char_at(text, at) == ' '; ++count) {
    const Span step = step_at(text, skip_blanks(text, at));
    const std::string_view word = step.of(text);
    const size_t sign = word.find_first_of(":/");
    if (word.empty() || word.starts_with('-') || text::contains(word, "***")) {
      break;
    }
    const bool is_pair = sign > 0 && sign < word.size() - 1 && word[sign + 1] != '/';
    if (is_pair || word == "/" || word == "with" || word == "and") {
      const size_t next = is_pair ? step.begin + sign + 1 : skip_blanks(text, step.end);
      const std::optional<Span> secret = secret_at(text, next, Name::secret, false);
      if (secret && secret->of(text).find_first_of(":/") == text.npos) {
        return secret;
      }
    }
    at = is_one_of(word.back(), ".;") ? text.size() : step.end;
  }
  return std::nullopt;
}

} // namespace

std::optional<Span> secret_in_phrase(std::string_view text, Span word, Name name) {
  const auto literal_at = [text](size_t at, size_t shortest, bool quotes_suffice) {
    const auto [span, quoted] = value_at(text, at);
    const std::string_view value = span.of(text);
    return !is_placeholder(value) && (quoted || !is_code(value)) &&
                   ((quoted && quotes_suffice) || looks_random(value, shortest))
               ? std::optional(span)
               : std::nullopt;
  };
  if (char_at(text, word.end) != ' ' && !is_one_of(char_at(text, word.end), "\"'")) {
    return std::nullopt;
  }
  for (const Phrase& phrase : phrases) {
    if (stands_at(phrase, text, word, name)) {
      const size_t at = word.end + phrase.after.size();
      const bool is_sql = char_at(text, at) == '\'' || text::is_upper(text[word.begin]);
      if (const auto secret = literal_at(at, phrase.shortest, phrase.quotes_suffice && is_sql)) {
        return secret;
      }
    }
  }
  // ALTER ROLE a PASSWORD 'X' in either case, and Gradle's storePassword 'X'.
  const std::string_view before =
      text.substr(0, word.begin).substr(word.begin - std::min(word.begin, longest_step));
  if (name == Name::secret && text.substr(word.end).starts_with(" '") &&
      (word.of(text) == "PASSWORD" || word.of(text).ends_with("Password") ||
       ends_in(word.of(text), "phrase") || text::contains(before, " role ") ||
       text::contains(before, "user "))) {
    const std::optional<Span> secret = literal_at(word.end + 1, 6, true);
    return secret && is_message(secret->of(text)) ? std::nullopt : secret;
  }
  return word.of(text) == "Basic" || word.of(text) == "AUTH"
             ? secret_at(text, word.end + 1, word.size() == 4 ? Name::secret : Name::key, false)
             : std::nullopt;
}

std::optional<Span> secret_in_sentence(std::string_view text, Span word, Name name) {
  const std::string_view said = word.of(text);
  const std::string_view before = text.substr(0, word.begin);
  if ((said == "in" && (before.ends_with("og ") || before.ends_with("ign "))) ||
      (is_one_of(text::lower(said[0]), "cl") && is_listed(said, " credentials creds login "))) {
    if (const std::optional<Span> password = password_of_login(text, word.end)) {
      return password;
    }
  }
  const bool is_alias =
      before.ends_with("define ") && char_at(text, skip_blanks(text, word.end)) != '"';
  if ((name == Name::plain && said != "PIN") || is_alias) {
    return std::nullopt;
  }
  name = is_listed(said, " pass pin pw pwd ") && said != "PASS" ? Name::secret : name;
  const std::optional<Span> secret = secret_after(text, word.end, name);
  return secret ? secret : secret_before(text, word, name);
}

std::optional<Span> secret_near_name(std::string_view text, Span word, Name name) {
  const char before = char_at(text, word.begin - 1);
  if (!is_one_of(before, " \t\n\"'`>")) {
    return std::nullopt;
  }
  const Span span = value_at(text, word.begin).span;
  const std::string_view value = span.of(text);
  const auto has = [value](auto test) { return std::ranges::any_of(value, test); };
  // Hashes are in one case, and ids have a prefix.
  const bool is_key = value.size() > longest_harmless
                          ? value.substr(0, longest_harmless).find_first_of(":.") == value.npos
                          : value.find_first_of(":._-") == value.npos &&
                                value.find('=') >= value.size() - 2 && has(text::is_upper) &&
                                has(text::is_lower) && has(text::is_digit);
  if (is_key && !value.starts_with("0x") && is_generated(value, 20)) {
    return span;
  }
  const bool stands_apart = before != ' ' && before != '`' &&
                            (span.end == text.size() || is_one_of(text[span.end], "\"'<\r\n"));
  const bool is_field = is_one_of(char_at(text, skip_any(text, span.end, "\"' ")), ":=");
  return name == Name::secret && stands_apart && !is_field && value.size() <= 24 &&
                 !is_generated(value, shortest_spoken_key) && value.find('=') == value.npos &&
                 is_credential(value) && !is_placeholder(value)
             ? std::optional(span)
             : std::nullopt;
}

} // namespace wolf::privacy
