#pragma once

#include <string_view>

namespace wolf::text {

bool ends_lines_with_cr(std::string_view text);

// Throws Error if the first line ends in CR alone. Such a file would read as one line, and to take
// CR for a line end would number lines differently from git, grep and the agents.
void require_line_feeds(std::string_view text, std::string_view file);

} // namespace wolf::text
