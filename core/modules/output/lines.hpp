// What single lines of output look like.
#pragma once

#include "lib/text/colours.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace wolf::output {

using Lines = std::span<const std::string_view>;

using text::without_colours;
// Short enough to show, with an ellipsis if it was not.
std::string clipped(std::string_view line);
// The same for an error or a warning, of which more is shown.
std::string clipped_trouble(std::string_view line);
// The tokens of a line with its end.
int64_t cost_of(std::string_view line);

// Also a rotated one, such as app.log.2.gz.
bool is_log_file(std::string_view path);

// For a log, where any such word counts: error, warning, failed, TypeError.
bool speaks_of_trouble(std::string_view line);
// For code and commit messages, which use those words all the time: ERROR, "a.c:3: warning: ...".
bool is_diagnostic(std::string_view line);
// Such as "find: 'x': Permission denied".
bool is_complaint(std::string_view line);

std::string_view without_timestamp(std::string_view line);
// The same for lines that differ only in their numbers.
std::string pattern_of(std::string_view line);

} // namespace wolf::output
