#include "util/platform/calendar.hpp"

#include <algorithm>
#include <charconv>

namespace wolf::platform {
namespace {

int number_at(std::string_view text, size_t at, size_t digits) {
  const std::string_view part = text.substr(std::min(at, text.size()), digits);
  int number = 0;
  std::from_chars(part.data(), part.data() + part.size(), number);
  return number;
}

} // namespace

std::tm local_parts(int64_t time_ms) {
  const std::time_t seconds = time_ms / 1000;
  std::tm parts{};
  localtime_r(&seconds, &parts);
  return parts;
}

std::optional<int64_t> parse_time(std::string_view text) {
  constexpr size_t seconds_end = 19;
  if (text.size() < seconds_end || text[4] != '-' || text[13] != ':') {
    return std::nullopt;
  }
  std::tm parts{};
  parts.tm_year = number_at(text, 0, 4) - 1900;
  parts.tm_mon = number_at(text, 5, 2) - 1;
  parts.tm_mday = number_at(text, 8, 2);
  parts.tm_hour = number_at(text, 11, 2);
  parts.tm_min = number_at(text, 14, 2);
  parts.tm_sec = number_at(text, 17, 2);
  const size_t zone = std::min(text.find_first_of("Z+-", seconds_end), text.size());
  const std::string fraction = std::string(text.substr(seconds_end, zone - seconds_end)) + "0000";
  const int64_t minutes = number_at(text, zone + 1, 2) * 60 + number_at(text, zone + 4, 2);
  const int64_t ahead = text.substr(zone).starts_with('-') ? -minutes : minutes;
  return int64_t{timegm(&parts)} * 1000 - ahead * 60'000 + number_at(fraction, 1, 3);
}

std::optional<std::tm> date_parts(const std::string& text) {
  std::tm parts{};
  return strptime(text.c_str(), "%Y-%m-%d", &parts) != nullptr ? std::optional(parts)
                                                               : std::nullopt;
}

} // namespace wolf::platform
