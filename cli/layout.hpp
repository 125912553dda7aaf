// Plain-text layout for the host's commands.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace wolf::cli {

using Row = std::vector<std::string>;

// Columns aligned with spaces; the last cell of a row may be as long as it likes.
std::string table(const std::vector<Row>& rows, const std::string& indent = "");
// With one final line end and no control characters: notes come from a clone, and must not drive
// the terminal.
std::string printable(std::string_view text);
// Each on its own line, after `prefix`.
std::string prefixed(const std::vector<std::string>& lines, std::string_view prefix);
// "12 s ago", "3 days ago"
std::string ago(int64_t time_ms);

// One line on standard error, so that the command's own output stays fit for a program to read.
void warn(std::string_view line);

} // namespace wolf::cli
