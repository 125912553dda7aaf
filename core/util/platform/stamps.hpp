#pragma once

#include "util/platform/files.hpp"

namespace wolf::platform {

// For many files below one folder, whose own path is then walked only once.
class StampReader {
public:
  // Test the object to see whether the folder exists. Throws Error if it cannot be opened.
  explicit StampReader(const std::string& folder);

  explicit operator bool() const { return static_cast<bool>(folder_); }
  // Bytes that change whenever the file does; empty unless it is a regular file.
  std::string of_file(const std::string& relative) const;

private:
  Descriptor folder_;
};

} // namespace wolf::platform
