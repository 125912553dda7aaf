// How much of a tool's result an agent shows to its model.
#pragma once

#include "util/text/tokens.hpp"

#include <cstddef>
#include <string_view>

namespace wolf::text {

// The start of `text` within both limits, where 0 is no limit.
std::string_view leading_part(std::string_view text, size_t bytes, size_t lines);
// A final line end starts no further line.
int64_t count_lines(std::string_view text);

// The tokens that the model would get if `result` were the result of the event's call.
template <class Event> int64_t shown_tokens(const Event& event, std::string_view result) {
  const std::string_view shown = leading_part(result, event.result_bytes, event.result_lines);
  return estimate_tokens(shown) + event.framing_per_line * count_lines(shown);
}

} // namespace wolf::text
