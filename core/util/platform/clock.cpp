#include "util/platform/clock.hpp"

#include "util/text/format.hpp"

#include <array>
#include <ctime>

namespace wolf::platform {
namespace {

int64_t nanoseconds(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

std::string formatted(int64_t time_ms, std::tm* (*convert)(const std::time_t*, std::tm*),
                      const char* pattern) {
  const std::time_t seconds = time_ms / 1000;
  std::tm parts{};
  convert(&seconds, &parts);
  std::array<char, 64> buffer{};
  return {buffer.data(), std::strftime(buffer.data(), buffer.size(), pattern, &parts)};
}

} // namespace

int64_t now_ms() { return nanoseconds(CLOCK_REALTIME) / 1'000'000; }

int64_t monotonic_ns() { return nanoseconds(CLOCK_MONOTONIC); }

void sleep_ms(int64_t milliseconds) {
  const timespec duration{milliseconds / 1000, milliseconds % 1000 * 1'000'000};
  nanosleep(&duration, nullptr);
}

std::string iso_time(int64_t time_ms) {
  return text::format("{}.{:03}Z", formatted(time_ms, gmtime_r, "%Y-%m-%dT%H:%M:%S"),
                      time_ms % 1000);
}

std::string local_time(int64_t time_ms, const char* pattern) {
  return formatted(time_ms, localtime_r, pattern);
}

} // namespace wolf::platform
