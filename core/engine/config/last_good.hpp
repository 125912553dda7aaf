// A copy of a config file as it last was without a fault. Nothing here throws, and an empty path
// means that no copy is kept.
#pragma once

#include <string>
#include <string_view>

namespace wolf {

// Empty if there is none.
std::string read_last_good(const std::string& path);
// An empty `text` deletes the copy.
void keep_last_good(const std::string& path, std::string_view text);

} // namespace wolf
