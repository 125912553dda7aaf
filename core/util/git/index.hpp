// Which files git tracks, read from its index. Hooks start no process, so they cannot ask git.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wolf::git {

// Whether the index lists `name` or a file below it. None if `bytes` end before the answer, or are
// no index of version 2, 3 or 4.
std::optional<bool> index_lists(std::string_view bytes, std::string_view name, size_t hash_size);

// `name` is relative to `tree`, the top of a work tree. If the index is damaged, everything counts
// as tracked.
bool tracks(const std::string& tree, std::string_view name);

} // namespace wolf::git
