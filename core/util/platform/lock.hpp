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

// Many can hold a file at once. A hold lasts while the descriptor, or a copy that a program has
// inherited, is open. It makes the file, and throws Error if it cannot be had.
Descriptor hold(const std::string& path);
bool is_held(const std::string& path);

} // namespace wolf::platform
