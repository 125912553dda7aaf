#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string_view>

namespace wolf::daemon {

// Five-field cron, in local time: lists, ranges, steps, and names of months and days.
class Schedule {
public:
  // Throws Error saying what is wrong.
  explicit Schedule(std::string_view expression);

  // The first matching minute after `time_ms`, up to `until_ms`.
  std::optional<int64_t> next(int64_t time_ms, int64_t until_ms) const;

private:
  std::array<std::bitset<60>, 5> fields_;
  bool either_day_ = false; // With both day fields given, cron takes a day that matches either.
};

} // namespace wolf::daemon
