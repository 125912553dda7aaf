// Text files whose byte order mark says UTF-16 or UTF-32, as Windows PowerShell's `>` writes them.
// No encoding is guessed.
#pragma once

#include "util/platform/files.hpp"

namespace wolf::platform {

// As UTF-8, where the mark becomes UTF-8's own. Bytes without such a mark come back as they are,
// and so do bytes that are not what their mark says.
std::optional<std::string> decoded(std::optional<std::string> bytes);
// Undoes `decoded` for an edit of `original`, unless the edit has dropped the mark.
std::string encoded_like(std::string_view original, std::string text);

inline std::optional<std::string> read_text(const std::string& path,
                                            uint64_t limit = default_size_limit) {
  return decoded(read_file(path, limit));
}

} // namespace wolf::platform
