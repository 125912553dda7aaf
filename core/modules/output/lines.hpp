// What single lines of output look like.
#pragma once

#include "util/text/colours.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::output {

using Lines = std::span<const std::string_view>;

inline constexpr size_t ordinary_length = 200;
inline constexpr size_t rare_length = 1000;

using text::without_colours;

// Of a line of more than `length` bytes: its start, its end, and what surrounds the `spots`, which
// are views into it. Each gap is marked.
std::string clipped(std::string_view line, size_t length = ordinary_length,
                    std::vector<std::string_view> spots = {});
// The tokens of a line with its end.
int64_t cost_of(std::string_view line);

// Also a rotated one, such as app.log.2.gz.
bool is_log_file(std::string_view path);
// In the unified, the context or the plain format.
bool holds_diff(Lines lines);
// As the frames of a stack trace are, also behind a time or the name of a service.
bool is_indented(std::string_view line);

std::string_view without_timestamp(std::string_view line);
// The same for texts that differ only in their numbers, decimal or hexadecimal. Each becomes "0",
// and is added to `numbers` if that is given.
std::string pattern_of(std::string_view text, std::vector<std::string_view>* numbers = nullptr);

} // namespace wolf::output
