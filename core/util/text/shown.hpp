#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace wolf::text {

// The start of `text` within both limits, where 0 is no limit.
std::string_view leading_part(std::string_view text, size_t bytes, size_t lines);
// A final line end starts no further line.
int64_t count_lines(std::string_view text);

} // namespace wolf::text
