#define FMT_HEADER_ONLY
// Keeps <locale> and its start-up cost out of every plugin.
#define FMT_STATIC_THOUSANDS_SEPARATOR ','

#include "util/text/format.hpp"

#include <fmt/format.h>

namespace wolf::text {

std::string format_packed(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

std::string grouped(int64_t number) {
  std::string digits = std::to_string(number);
  const size_t first_digit = number < 0 ? 1 : 0;
  for (size_t at = digits.size(); at > first_digit + 3;) {
    at -= 3;
    digits.insert(at, 1, ',');
  }
  return digits;
}

std::string counted(int64_t count, std::string_view noun) {
  return text::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string byte_size(uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (bytes < 1024) {
    return text::format("{} B", bytes);
  }
  return bytes < (1U << 20U) ? text::format("{:.1f} KB", size / 1024)
                             : text::format("{:.1f} MB", size / (1U << 20U));
}

} // namespace wolf::text
