#pragma once

#include "util/platform/descriptors.hpp"

#include <string_view>

namespace wolf::platform {

// An unnamed file that is read from its start. Files, unlike pipes, never make either side wait for
// the other. Throws Error.
inline Descriptor file_with(std::string_view content) {
  Descriptor file = unnamed_file();
  if (!file || !write_all(file.number(), content)) {
    fail("write", "a temporary file");
  }
  seek_to(file.number(), 0);
  return file;
}

} // namespace wolf::platform
