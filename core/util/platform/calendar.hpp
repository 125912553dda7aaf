// Between moments and dates.
#pragma once

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>

namespace wolf::platform {

// In the user's time zone.
std::tm local_parts(int64_t time_ms);
// Milliseconds since 1970 for "2026-05-01T09:00:00.250Z", also with an offset such as "+02:00".
std::optional<int64_t> parse_time(std::string_view text);
// Of a text that starts as "2026-05-01" does.
std::optional<std::tm> date_parts(const std::string& text);

} // namespace wolf::platform
