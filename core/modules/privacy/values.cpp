#include "modules/privacy/values.hpp"

#include "modules/privacy/shapes.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <bit>
#include <optional>

namespace wolf::privacy {
namespace {

constexpr size_t longest_quoted = 8192;
constexpr size_t longest_listed = 14;

constexpr std::string_view literals_and_types =
    " true false null none nil undefined yes no on off required optional redacted hidden empty "
    "string str bytes bool boolean int number any unknown text varchar secretstr uint8array "
    "include omit inherit read write await new ";
constexpr std::string_view fillers =
    " a an and are argument arguments as at auth because but by can does flag flags for from has "
    "header headers if in instead into is it must not of on only option options or parameter "
    "prefix scheme should so switch that the then to token tokens value via was when which will "
    "with without ";

// How many of the backslashes before a quote escape the quote and not each other: 0, 1, 3 or 7, by
// the number of strings around it.
size_t quote_escapes(size_t backslashes) { return (size_t{1} << std::countr_one(backslashes)) - 1; }

std::optional<Span> quoted_at(std::string_view text, size_t at) {
  const size_t opening = skip_any(text, at, "\\");
  const char quote = char_at(text, opening);
  if (!is_one_of(quote, "\"'")) {
    return std::nullopt;
  }
  const size_t begin = opening + 1;
  // Such a quote ends an outer string: "bad password=", ...
  if (is_one_of(char_at(text, begin), ",:;)]} \t\r\n")) {
    return Span{begin, begin};
  }
  const size_t outer = quote_escapes(opening - at);
  size_t backslashes = 0;
  for (size_t end = begin; end < std::min(text.size(), begin + longest_quoted); ++end) {
    const char c = text[end];
    const size_t escapes = quote_escapes(backslashes);
    if (c == quote && escapes <= outer) {
      return Span{begin, end - escapes};
    }
    if (c == '\n' || (c == '"' && escapes == 0 && is_one_of(char_at(text, end + 1), ",:]}\r\n"))) {
      break;
    }
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return std::nullopt;
}

bool ends_bare_value(std::string_view text, size_t at) {
  const char c = text[at];
  if (text::is_alnum(c)) {
    return false;
  }
  if (is_one_of(c, "&;,")) { // Part of a password, unless the next field or command follows.
    const size_t next = skip(text, at + 1, [](char d) { return text::is_word(d) || d == '-'; });
    return next == at + 1 || is_one_of(char_at(text, next), "=:");
  }
  return text::is_space(c) || is_one_of(c, "\"'`\\|<>");
}

bool is_path(std::string_view value) {
  const bool rooted = value.starts_with('/') || value.starts_with("./") ||
                      value.starts_with("../") || value.starts_with("~/");
  const bool base64 = std::ranges::any_of(value, text::is_upper) &&
                      std::ranges::any_of(value, text::is_digit) && value.find('.') == value.npos;
  return rooted && !base64;
}

bool is_variable(std::string_view value) {
  const char second = char_at(value, 1);
  if (value.starts_with('$')) {
    const char after_name = char_at(value, skip(value, 1, text::is_word));
    return is_one_of(second, "{(") || after_name == '\0' || is_one_of(after_name, ":/[.-");
  }
  return value.starts_with("#{") || value.starts_with("{") ||
         (value.starts_with('%') && (value.size() <= 3 || second == '(' || value.ends_with('%') ||
                                     std::ranges::none_of(value, text::is_lower)));
}

} // namespace

Value value_at(std::string_view text, size_t at) {
  if (const std::optional<Span> quoted = quoted_at(text, at)) {
    return {*quoted, true};
  }
  const size_t quote = skip_any(text, at, "\\");
  const size_t begin = is_one_of(char_at(text, quote), "\"'") ? quote + 1 : at;
  size_t end = begin;
  for (bool has_bracket = false; end < text.size() && !ends_bare_value(text, end); ++end) {
    has_bracket = has_bracket || is_one_of(text[end], "([{");
    if (has_bracket && end - begin == longest_harmless) {
      break; // Minified code.
    }
  }
  const size_t whole = end;
  while (end > begin && whole - end < longest_listed && is_one_of(text[end - 1], ".:)]}")) {
    --end;
  }
  return {{begin, end}};
}

bool is_listed(std::string_view word, std::string_view list) {
  return word.size() <= longest_listed && text::is_listed(text::lower(word), list);
}

bool is_placeholder(std::string_view value) {
  if (value.size() > longest_harmless) {
    return false;
  }
  return skip_any(value, 0, "*xX.-_?=") == value.size() || value.starts_with("***") ||
         (is_one_of(value[0], "<[(") &&
          (is_one_of(value.back(), ">])") || !looks_random(value, 0))) ||
         value.ends_with("***") || value.ends_with("...") || value.ends_with("…") ||
         is_variable(value) || is_path(value) || is_listed(value, literals_and_types) ||
         (text::starts_with_ignoring_case(value, "your") && !looks_random(value, 0));
}

bool is_code(std::string_view value) {
  if (value.size() > longest_harmless) {
    return false;
  }
  const size_t start = skip_any(value, 0, "&*!@:");
  const size_t end =
      skip(value, start, [](char c) { return text::is_word(c) || is_one_of(c, ".:?"); });
  const std::string_view name = value.substr(start, end - start);
  if (name.empty() || text::is_digit(name[0])) {
    return false;
  }
  if (char_at(value, skip(value, start, [](char c) { return text::is_word(c) || c == '-'; })) ==
      '(') {
    return true;
  }
  const std::string_view last = name.substr(name.find_last_of(".:") + 1);
  const bool member = last != name && (std::ranges::none_of(last, text::is_digit) ||
                                       is_name_from_code(last) || text::contains(name, "env."));
  return is_one_of(char_at(value, end + (char_at(value, end) == '!' ? 1 : 0)), "([") ||
         (member && skip_any(value, end, "!") == value.size());
}

bool is_filler(std::string_view value) { return is_listed(value, fillers); }

} // namespace wolf::privacy
