#pragma once

#include <string>
#include <string_view>

namespace wolf::text {

inline constexpr char32_t replacement_character = 0xFFFD;

// Decodes the character at `at` and moves past it. A byte that is not UTF-8 gives U+FFFD.
char32_t next_character(std::string_view text, size_t& at);
void append_character(std::string& text, char32_t character);

// With U+FFFD for each byte that is not UTF-8.
std::string valid_utf8(std::string_view text);
// The longest start of at most `bytes` bytes that cuts no character.
std::string_view prefix_within(std::string_view text, size_t bytes);
// At most `characters` characters, the last being an ellipsis if any were cut.
std::string shortened(std::string_view text, size_t characters);

} // namespace wolf::text
