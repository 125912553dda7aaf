#include "util/text/utf8.hpp"

#include "util/text/strings.hpp"

#include <algorithm>
#include <array>

namespace wolf::text {
namespace {

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

} // namespace

// Not utf8proc's decoder: its object file brings 300 KB of tables into every plugin.
char32_t next_character(std::string_view text, size_t& at) {
  const auto lead = static_cast<unsigned char>(text[at++]);
  if (lead < 0x80) {
    return lead;
  }
  const size_t rest = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  const std::string_view tail = text.substr(at, rest);
  if (lead < 0xC2 || lead > 0xF4 || tail.size() < rest ||
      !std::ranges::all_of(tail, is_continuation)) {
    return replacement_character;
  }
  char32_t character = lead & (0x3FU >> rest);
  for (const char byte : tail) {
    character = (character << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  constexpr std::array<char32_t, 4> smallest = {0, 0x80, 0x800, 0x10000};
  if (character < smallest.at(rest) || character > 0x10FFFF ||
      (character >= 0xD800 && character <= 0xDFFF)) {
    return replacement_character;
  }
  at += rest;
  return character;
}

void append_character(std::string& text, char32_t character) {
  const unsigned rest = character >= 0x10000 ? 3 : character >= 0x800 ? 2 : character >= 0x80;
  constexpr std::array<unsigned, 4> marks = {0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(marks.at(rest) | (character >> (6 * rest)));
  for (unsigned left = rest; left > 0; --left) {
    text += static_cast<char>(0x80U | ((character >> (6 * (left - 1))) & 0x3FU));
  }
}

std::string valid_utf8(std::string_view text) {
  std::string valid;
  size_t copied = 0;
  for (size_t at = 0; at < text.size();) {
    const size_t start = at;
    if (static_cast<uint8_t>(text[at]) < 0x80) {
      ++at;
    } else if (next_character(text, at) == replacement_character) {
      valid.append(text.substr(copied, start - copied));
      append_character(valid, replacement_character);
      copied = at;
    }
  }
  return valid.append(text.substr(copied));
}

std::string_view prefix_within(std::string_view text, size_t bytes) {
  while (bytes > 0 && bytes < text.size() && is_continuation(text[bytes])) {
    --bytes;
  }
  return text.substr(0, bytes);
}

std::string shortened(std::string_view text, size_t characters) {
  size_t last = 0;
  size_t at = 0;
  for (size_t count = 0; count < characters && at < text.size(); ++count) {
    last = at;
    next_character(text, at);
  }
  if (at == text.size()) {
    return valid_utf8(text);
  }
  return characters == 0 ? "" : valid_utf8(trim_end(text.substr(0, last))) + "…";
}

} // namespace wolf::text
