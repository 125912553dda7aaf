#pragma once

#include <cstdint>
#include <string>

namespace wolf::platform {

// Milliseconds since 1970.
int64_t now_ms();
// For measuring durations.
int64_t monotonic_ns();
void sleep_ms(int64_t milliseconds);

// "2026-05-01T09:00:00.000Z"
std::string iso_time(int64_t time_ms);
// In the user's time zone, by a strftime pattern.
std::string local_time(int64_t time_ms, const char* pattern);

} // namespace wolf::platform
