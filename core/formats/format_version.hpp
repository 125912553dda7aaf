// The `version` member of our JSON files.
#pragma once

#include <openwolf/json.hpp>

#include <string>
#include <string_view>

namespace wolf::knowledge {

inline constexpr int64_t format_version = 1;

// A file without the member is of the first version.
inline bool is_from_newer_version(const Json& root) {
  return root["version"].integer() > format_version;
}

// We cannot know what an edit would break in a newer format.
inline void require_known_version(const Json& root, std::string_view file) {
  if (is_from_newer_version(root)) {
    throw Error(std::string(file) + " was written by a newer version (format " +
                root["version"].dump() + ", and this one knows " + std::to_string(format_version) +
                "); update openwolf");
  }
}

} // namespace wolf::knowledge
