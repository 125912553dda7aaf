#include "util/platform/calendar.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>

namespace wolf::platform {
namespace {

int number_at(std::string_view text, size_t at, size_t digits) {
  const std::string_view part = text.substr(std::min(at, text.size()), digits);
  int number = 0;
  std::from_chars(part.data(), part.data() + part.size(), number);
  return number;
}

} // namespace

std::optional<int64_t> parse_time(std::string_view text) {
  constexpr size_t seconds_end = 19;
  if (text.size() < seconds_end || text[4] != '-' || text[13] != ':') {
    return std::nullopt;
  }
  const std::chrono::sys_days day =
      std::chrono::year(number_at(text, 0, 4)) / number_at(text, 5, 2) / number_at(text, 8, 2);
  const int64_t seconds = day.time_since_epoch() / std::chrono::seconds(1) +
                          number_at(text, 11, 2) * 3600 + number_at(text, 14, 2) * 60 +
                          number_at(text, 17, 2);
  const size_t zone = std::min(text.find_first_of("Z+-", seconds_end), text.size());
  const std::string fraction = std::string(text.substr(seconds_end, zone - seconds_end)) + "0000";
  const int64_t minutes = number_at(text, zone + 1, 2) * 60 + number_at(text, zone + 4, 2);
  const int64_t ahead = text.substr(zone).starts_with('-') ? -minutes : minutes;
  return seconds * 1000 - ahead * 60'000 + number_at(fraction, 1, 3);
}

std::optional<std::tm> date_parts(const std::string& text) {
  std::tm parts{};
  parts.tm_year = number_at(text, 0, 4) - 1900;
  parts.tm_mon = number_at(text, 5, 2) - 1;
  parts.tm_mday = number_at(text, 8, 2);
  const bool is_date = text.size() >= 10 && text[4] == '-' && text[7] == '-' && parts.tm_mon >= 0 &&
                       parts.tm_mon < 12 && parts.tm_mday >= 1 && parts.tm_mday <= 31;
  return is_date ? std::optional(parts) : std::nullopt;
}

} // namespace wolf::platform
