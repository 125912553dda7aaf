// For an agent that can start a session as a copy of another.
#pragma once

#include "contracts/topic.hpp"

#include <cstdint>
#include <string_view>

namespace wolf {

// The session began with another's context, whose last reply came at this time.
struct Forked {
  static constexpr std::string_view topic = "*.forked";
  int64_t last_reply = 0; // Milliseconds since 1970.
  WOLF_FIELDS(last_reply)
};

} // namespace wolf
