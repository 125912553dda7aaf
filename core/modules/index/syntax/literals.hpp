// Just enough of a lexer to repair a text before it is parsed.
#pragma once

#include <string>
#include <string_view>

namespace wolf::syntax {

// A repair writes this where the grammar is to see a line end that the file does not have. It
// counts as none in the tree's line numbers.
inline constexpr std::string_view soft_line_end = "\f\v";

// Where the comment, string or character at `at` ends, in a language of C's family; `at` if none
// starts there. A line comment or an unclosed string ends before the line end.
size_t literal_end(std::string_view source, size_t at);

// Where the parentheses that open at `at` end; npos if they never close.
size_t parentheses_end(std::string_view source, size_t at);

// The letters, digits and underscores at its start.
std::string_view first_word(std::string_view text);

// Turns all but the line ends into spaces.
void blank(std::string& source, size_t start, size_t end);
// The same, but for `word` at the start, which must fit.
void overwrite(std::string& source, size_t start, size_t end, std::string_view word);

} // namespace wolf::syntax
