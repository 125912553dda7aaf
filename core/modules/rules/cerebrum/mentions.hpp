#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wolf::cerebrum {

// What may be file paths in `prose`, with forward slashes and without line numbers.
std::vector<std::string> mentioned_paths(std::string_view prose);
// The same for a field that should hold one path, but may hold a list or a remark.
std::vector<std::string> paths_in_field(std::string_view field);

enum class Naming : uint8_t {
  no,
  yes,
  if_unique, // The mention is only the end of the path, and another file may end the same.
};

// Whether `mention` means the file `path` of the project at `root`.
Naming naming(const std::string& root, std::string_view mention, std::string_view path);
// How many final parts `path` shares with another file of the project, at most: 1 for
// "src/index.js" beside "lib/index.js". All of them in a project too large to search in a hook.
size_t shared_parts(const std::string& root, std::string_view path);
size_t count_parts(std::string_view path);

} // namespace wolf::cerebrum
