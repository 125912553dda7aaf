// What git makes of one path, found without running git.
#pragma once

#include <cstdint>
#include <string>

namespace wolf::ignore {

enum class Standing : uint8_t { outside_git, tracked, untracked, ignored };

// `path` is absolute, and need not exist. A folder is tracked if a file in it is.
Standing standing_of(const std::string& path);
// The same question, when no more than this is needed.
bool is_tracked(const std::string& path);

} // namespace wolf::ignore
