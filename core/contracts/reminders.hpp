// What the reminders keep between a turn's end and the next prompt.
#pragma once

#include "contracts/topic.hpp"

#include <cstdint>
#include <map>
#include <string>

namespace wolf::reminders {

struct Writes {
  int64_t count = 0;
  int64_t since = 0; // The time of the first.
  WOLF_FIELDS(count, since)
};

// Whether there was something to remind of when a turn ended, and if so the writes that call for
// it.
struct Due {
  static constexpr std::string_view topic = "reminders.due";
  bool is_due = false;
  Writes all{};
  std::map<std::string, Writes> edits{}; // By path, of the files that were edited often.
  WOLF_FIELDS(is_due, all, edits)
};

} // namespace wolf::reminders
