#include "util/platform/calendar.hpp"

namespace wolf::platform {

std::tm local_parts(int64_t time_ms) {
  const std::time_t seconds = time_ms / 1000;
  std::tm parts{};
  localtime_r(&seconds, &parts);
  return parts;
}

int64_t utc_time_ms(std::tm parts) { return int64_t{timegm(&parts)} * 1000; }

std::optional<std::tm> date_parts(const std::string& text) {
  std::tm parts{};
  return strptime(text.c_str(), "%Y-%m-%d", &parts) != nullptr ? std::optional(parts)
                                                               : std::nullopt;
}

} // namespace wolf::platform
