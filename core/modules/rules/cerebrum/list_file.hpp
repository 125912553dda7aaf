// Named lists in one file, of which a lookup reads one part. Opening SQLite for them would be a
// fifth of the hooks before a write or a command.
//
// The file is a table of offsets and then the buckets. A bucket is a hash and lines of "KEY\tLIST",
// both JSON. The hash covers a stamp too, so a damaged bucket and an outdated one are both refused.
#pragma once

#include <openwolf/json.hpp>

#include <map>
#include <string>

namespace wolf::cerebrum {

std::string packed_lists(const std::map<std::string, Json>& lists, std::string_view stamp);

class ListFile {
public:
  // Throws Error if it cannot be read.
  ListFile(std::string path, std::string stamp);

  // Empty for a key that has no list, and null unless the file was packed with this stamp.
  Json find(std::string_view key) const;

private:
  std::string path_;
  std::string stamp_;
  std::string start_; // All of it, unless the rules are many.
};

} // namespace wolf::cerebrum
