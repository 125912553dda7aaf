#include "modules/privacy/detectors.hpp"

#include "modules/privacy/shapes.hpp"
#include "modules/privacy/values.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::privacy {
namespace {

constexpr size_t pair_reach = 200;
constexpr size_t shortest_paired_key = 16;

constexpr std::string_view value_fields =
    " body default defaultvalue parametervalue secretvalue string value ";
// What may stand between a name and its value's field.
constexpr std::string_view other_fields =
    " android key n name securestring sensitive string true type overwrite ";

std::optional<Span> if_literal(std::string_view text, Value found, Name name) {
  const std::string_view value = found.span.of(text);
  const bool is_secret = !is_placeholder(value) && (found.quoted || !is_code(value)) &&
                         (name == Name::secret ? !is_message(value) && !is_name_from_code(value)
                                               : is_generated(value, shortest_paired_key));
  return is_secret ? std::optional(found.span) : std::nullopt;
}

// Code passes many harmless strings beside a name, so this one must look the part.
std::optional<Span> if_credential(std::string_view text, size_t at, Name name) {
  const Value found = is_one_of(char_at(text, at), "\\\"'") ? value_at(text, at) : Value{};
  return found.quoted && is_credential(found.span.of(text)) ? if_literal(text, found, name)
                                                            : std::nullopt;
}

std::optional<Span> element_text(std::string_view text, size_t at, Name name) {
  constexpr std::string_view data = "<![CDATA[";
  at = skip(text.substr(0, at + pair_reach), at, text::is_space);
  at += text.substr(at).starts_with(data) ? data.size() : 0;
  const Value found = value_at(text, at);
  const std::string_view rest = text.substr(skip(text, found.span.end, text::is_space));
  // <password> is a placeholder unless a closing tag follows.
  return rest.starts_with("</") || rest.starts_with("]]>") ? if_literal(text, found, name)
                                                           : std::nullopt;
}

std::optional<Span> value_field(std::string_view text, size_t at, Name name, bool is_element) {
  const std::string_view near = text.substr(0, at + pair_reach);
  for (bool is_apart = is_element; at < near.size();) {
    const size_t begin =
        skip(near, at, [](char c) { return text::is_space(c) || is_one_of(c, "\"'\\,{</>=:-"); });
    const Span field{begin, skip(near, begin, text::is_word)};
    const std::string_view gap = Span{at, begin}.of(text);
    is_apart = is_apart || gap.find_first_of("\n,{<\"'-") != gap.npos;
    if (field.size() == 0 || !is_apart || (gap.find('\n') != gap.npos && gap.ends_with("- "))) {
      break;
    }
    if (is_listed(field.of(text), value_fields) && !gap.ends_with('/')) {
      const size_t sign = skip_blanks(near, skip_any(near, field.end, "\\\"'"));
      if (gap.ends_with('<') && char_at(near, sign) == '>') {
        return element_text(text, sign + 1, name);
      }
      const bool has_sign = is_one_of(char_at(near, sign), "=:");
      if (has_sign || gap.ends_with("--")) {
        const Value found = value_at(text, skip_blanks(text, has_sign ? sign + 1 : field.end));
        const bool is_variable = !found.quoted && is_one_of(char_at(text, found.span.end), ",;") &&
                                 !looks_like_password(found.span.of(text));
        return is_variable ? std::nullopt : if_literal(text, found, name);
      }
    }
    if (!is_listed(field.of(text), other_fields)) {
      break;
    }
    at = field.end;
  }
  return std::nullopt;
}

// The argument after `skipped` others, in a list that opens at or just after `at`.
std::optional<Span> later_argument(std::string_view text, size_t at, int skipped) {
  const std::string_view near = text.substr(0, at + pair_reach);
  at = skip_any(near, at, "\"' =>:");
  if (!is_one_of(char_at(near, at), "([")) {
    return std::nullopt;
  }
  for (; skipped > 0; --skipped) {
    at = near.find_first_of(",)]\n", at + 1);
    if (char_at(near, at) != ',') {
      return std::nullopt;
    }
  }
  return if_credential(text, skip_blanks(text, at + 1), Name::secret);
}

} // namespace

std::optional<Span> paired_secret(std::string_view text, Span word, Name name) {
  const std::string_view said = word.of(text);
  if (is_one_of(char_at(text, word.end), "(=:\"' ")) {
    const int skipped = ends_in(said, "connect") || ends_in(said, "connection") ? 2
                        : ends_in(said, "login") || name == Name::vague         ? 1
                                                                                : 0;
    if (const auto secret = skipped > 0 ? later_argument(text, word.end, skipped) : std::nullopt) {
      return secret;
    }
  }
  if (name == Name::plain) {
    return std::nullopt;
  }
  const size_t closed = skip_any(text.substr(0, word.end + 8), word.end, "\\\"'");
  const char next = char_at(text, closed);
  if (next == '>' && (closed > word.end || is_one_of(char_at(text, word.begin - 1), "<:."))) {
    if (const std::optional<Span> secret = element_text(text, closed + 1, name)) {
      return secret;
    }
  }
  if (next == '(' || (next == ',' && closed > word.end)) {
    if (const auto secret = if_credential(text, skip_blanks(text, closed + 1), name)) {
      return secret;
    }
  }
  const size_t sign = skip_blanks(text, skip_any(text, closed, ")]"));
  if (const std::string_view fallback = text.substr(sign, 3);
      fallback == "|| " || fallback == "?? " || fallback == "or " || fallback == "?: ") {
    return if_credential(text, sign + 3, name);
  }
  return value_field(text, word.end, name, char_at(text, word.begin - 1) == '<');
}

} // namespace wolf::privacy
