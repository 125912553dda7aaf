// What the reminders keep between a turn's end and the next prompt.
#pragma once

#include "contracts/topic.hpp"

namespace wolf::reminders {

// Whether there was something to remind of when a turn ended. It is logged when that changes.
struct Due {
  static constexpr std::string_view topic = "reminders.due";
  bool is_due = false;
  WOLF_FIELDS(is_due)
};

} // namespace wolf::reminders
