// The lines of activity.log that could not be written at once.
#pragma once

#include "contracts/topic.hpp"

#include <cstdint>
#include <string>

namespace wolf::activity {

// A line that waits for the next hook.
struct Waiting {
  static constexpr std::string_view topic = "activity.waiting";
  std::string line{};
  WOLF_FIELDS(line)
};

// The waiting lines up to this position have been taken.
struct Taken {
  static constexpr std::string_view topic = "activity.taken";
  uint64_t position = 0;
  WOLF_FIELDS(position)
};

} // namespace wolf::activity
