#include "util/platform/calendar.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/windows/native.hpp"

namespace wolf::platform {

void sleep_ms(int64_t milliseconds) { Sleep(static_cast<DWORD>(milliseconds)); }

std::tm local_parts(int64_t time_ms) {
  const std::time_t seconds = std::max<int64_t>(time_ms / 1000, 0);
  std::tm parts{};
  localtime_s(&parts, &seconds);
  return parts;
}

std::tm system::utc_parts(int64_t time_ms) {
  const std::time_t seconds = std::max<int64_t>(time_ms / 1000, 0);
  std::tm parts{};
  gmtime_s(&parts, &seconds);
  return parts;
}

} // namespace wolf::platform
