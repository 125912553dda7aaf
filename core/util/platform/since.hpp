// The WHEN of a command's --since.
#pragma once

#include "util/platform/calendar.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/boundary.hpp>

#include <charconv>
#include <ctime>
#include <string>

namespace wolf::platform {

// By the calendar and at noon, so that a change of the clocks moves no date.
inline std::string day_from(std::tm parts, int days) {
  parts.tm_mday += days;
  parts.tm_hour = 12;
  parts.tm_isdst = -1;
  return local_time(static_cast<int64_t>(std::mktime(&parts)) * 1000, "%Y-%m-%d");
}

// As "2026-05-01". "7d" is today and the six days before it.
inline std::string first_day(const std::string& since) {
  constexpr int longest_span = 9999;
  const std::string span = text::equals_ignoring_case(since, "today") ? "1d" : text::lower(since);
  int count = 0;
  const std::string_view unit = std::from_chars(span.data(), span.data() + span.size(), count).ptr;
  if ((unit == "d" || unit == "w") && count > 0 && count <= longest_span) {
    return day_from(local_parts(now_ms()), 1 - count * (unit == "w" ? 7 : 1));
  }
  if (const auto parts = date_parts(since); parts && day_from(*parts, 0) == since) {
    return since;
  }
  throw Error(text::format(
      "--since takes a date such as 2026-05-01, today, or a span such as 7d or 4w, not '{}'",
      since));
}

} // namespace wolf::platform
