// Between moments and dates.
#pragma once

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>

namespace wolf::platform {

// In the user's time zone.
std::tm local_parts(int64_t time_ms);
// Milliseconds since 1970 of parts that are in UTC.
int64_t utc_time_ms(std::tm parts);
// Of a text that starts as "2026-05-01" does.
std::optional<std::tm> date_parts(const std::string& text);

} // namespace wolf::platform
