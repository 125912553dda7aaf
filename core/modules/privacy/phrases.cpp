#include "modules/privacy/phrases.hpp"

#include "lib/text/strings.hpp"
#include "modules/privacy/assignments.hpp"
#include "modules/privacy/values.hpp"

#include <array>

namespace wolf::privacy {
namespace {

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
    {"with ", "password", " ", 6, true},
    {"encrypted ", "password", " ", 6, true},
    {"", "password", " is "},
    {"", "_authtoken", " "},
    {"set ", "", " "},
    {"env ", "", " "},
    {"define('", "", "', "},
    {"define(\"", "", "\", "},
    {"<", "", ">"},
});

bool stands_at(const Phrase& phrase, std::string_view text, Span word) {
  return phrase.after[0] == char_at(text, word.end) &&
         (phrase.word.empty() || phrase.word.size() == word.size()) &&
         word.begin >= phrase.before.size() &&
         text::starts_with_ignoring_case(text.substr(word.begin - phrase.before.size()),
                                         phrase.before) &&
         text::starts_with_ignoring_case(text.substr(word.end), phrase.after) &&
         (phrase.word.empty() ? classify(word.of(text)) == Name::secret
                              : text::equals_ignoring_case(word.of(text), phrase.word));
}

} // namespace

std::optional<Span> secret_in_phrase(std::string_view text, Span word) {
  for (const Phrase& phrase : phrases) {
    if (!stands_at(phrase, text, word)) {
      continue;
    }
    const auto [span, quoted] = value_at(text, word.end + phrase.after.size());
    const std::string_view value = span.of(text);
    // <password> is a placeholder unless a closing tag follows.
    const bool unclosed = phrase.before == "<" && !text.substr(span.end).starts_with("</");
    if (!unclosed && !is_placeholder(value) && (quoted || !is_code(value)) &&
        ((quoted && phrase.quotes_suffice) || looks_random(value, phrase.shortest))) {
      return span;
    }
  }
  return std::nullopt;
}

} // namespace wolf::privacy
