#pragma once

#include "util/text/shown.hpp"
#include "util/text/tokens.hpp"

namespace wolf {

// The tokens that the model would get if `result` were the result of the event's call.
template <class Event> int64_t shown_tokens(const Event& event, std::string_view result) {
  const std::string_view shown = text::leading_part(result, event.result_bytes, event.result_lines);
  return text::estimate_tokens(shown) + event.framing_per_line * text::count_lines(shown);
}

} // namespace wolf
