#include "util/platform/clock.hpp"

#include "util/platform/calendar.hpp"
#include "util/platform/system.hpp"
#include "util/text/format.hpp"

#include <array>
#include <chrono>

namespace wolf::platform {
namespace {

std::string formatted(const std::tm& parts, const char* pattern) {
  std::array<char, 64> buffer{};
  return {buffer.data(), std::strftime(buffer.data(), buffer.size(), pattern, &parts)};
}

} // namespace

int64_t now_ms() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

int64_t monotonic_ns() {
  return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1);
}

std::string iso_time(int64_t time_ms) {
  return text::format("{}.{:03}Z", formatted(system::utc_parts(time_ms), "%Y-%m-%dT%H:%M:%S"),
                      time_ms % 1000);
}

std::string local_time(int64_t time_ms, const char* pattern) {
  return formatted(local_parts(time_ms), pattern);
}

} // namespace wolf::platform
