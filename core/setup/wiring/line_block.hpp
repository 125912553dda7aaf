// Adds whole lines to the end of a text, in a way that can be undone byte for byte.
#pragma once

#include <string>
#include <string_view>

namespace wolf::wiring {

// Without the line end of its last line.
struct LineBlock {
  size_t begin = 0;
  size_t end = 0;
};

// Puts a blank line and `lines` (LF between them, none at the end) after the text, with the text's
// own line ends. A text without a final line end still has none.
std::string with_lines_appended(std::string_view source, std::string_view lines);
std::string without_lines(std::string_view source, LineBlock block);

} // namespace wolf::wiring
