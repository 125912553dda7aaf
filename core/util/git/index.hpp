// Which files git tracks, read from its index. Asking git would double the time of a hook.
#pragma once

#include "util/platform/files.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::git {

// Whether the index lists `name` or a file below it. None if `bytes` end before the answer, or are
// no index of version 2, 3 or 4.
std::optional<bool> index_lists(std::string_view bytes, std::string_view name, size_t hash_size);

// `name` is relative to `tree`, the top of a work tree. If the index is damaged, everything counts
// as tracked.
bool tracks(const std::string& tree, std::string_view name);

struct Indexed {
  std::string path;
  std::string blob;
  int64_t modified_ns = 0;
  uint32_t inode = 0;
  uint32_t size = 0;

  // Whether the file is as git last saw it, and so holds `blob`.
  bool describes(const platform::FileInfo& file) const;
};

struct Index {
  std::vector<Indexed> files; // Sorted by path.
  int64_t written_ns = 0;

  const Indexed* find(std::string_view path) const;
};

// The checked-out files below `folder`, with their paths from there. Empty outside git. Of a split
// or damaged index it has only a part.
Index index_below(const std::string& folder);

} // namespace wolf::git
