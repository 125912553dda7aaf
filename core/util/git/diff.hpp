// Reads the patch that `git diff -U0` prints.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wolf::git {

// The texts have LF line ends.
struct Hunk {
  size_t line = 1; // Of the first that it adds.
  std::string added{};
  std::string removed{};
};

struct DiffFile {
  std::string path{};
  std::vector<Hunk> hunks{};
};

// The files that are there afterwards, and have a line changed.
std::vector<DiffFile> files_in_diff(std::string_view diff);

} // namespace wolf::git
