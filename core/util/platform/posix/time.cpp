#include "util/platform/calendar.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/system.hpp"

namespace wolf::platform {

void sleep_ms(int64_t milliseconds) {
  const timespec duration{milliseconds / 1000, milliseconds % 1000 * 1'000'000};
  nanosleep(&duration, nullptr);
}

std::tm local_parts(int64_t time_ms) {
  const std::time_t seconds = time_ms / 1000;
  std::tm parts{};
  localtime_r(&seconds, &parts);
  return parts;
}

std::tm system::utc_parts(int64_t time_ms) {
  const std::time_t seconds = time_ms / 1000;
  std::tm parts{};
  gmtime_r(&seconds, &parts);
  return parts;
}

} // namespace wolf::platform
