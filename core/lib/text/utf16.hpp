#pragma once

#include <string_view>

namespace wolf::text {

// Windows PowerShell's `>` writes it. We do not read it, and must not take it for damaged UTF-8.
inline bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

} // namespace wolf::text
