#pragma once

#include <string_view>

namespace wolf::text {

// Text that platform::read_text has left in UTF-16 or UTF-32: it is damaged, or lacks a byte order
// mark. It must not be taken for damaged UTF-8, and repaired.
inline bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
         (bytes.size() >= 4 && (bytes[0] == '\0') != (bytes[1] == '\0') &&
          (bytes[0] == '\0' ? bytes[2] : bytes[3]) == '\0');
}

inline constexpr std::string_view utf16_fault =
    "is UTF-16 that is damaged or has no byte order mark";

} // namespace wolf::text
