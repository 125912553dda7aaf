#pragma once

#include "util/platform/files.hpp"

#include <cstdint>
#include <string>

namespace wolf::platform {

// An exclusive lock on a file, which it creates. It ends with the object or with the process.
class FileLock {
public:
  // Waits up to `timeout_ms`; test the object to see whether the lock was had.
  FileLock(const std::string& path, int64_t timeout_ms);

  explicit operator bool() const { return static_cast<bool>(file_); }

private:
  Descriptor file_;
};

} // namespace wolf::platform
