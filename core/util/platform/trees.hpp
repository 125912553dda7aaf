// A folder with all that it holds. Links are never followed.
#pragma once

#include <cstdint>
#include <string>

namespace wolf::platform {

void remove_tree(const std::string& path);
uint64_t bytes_under(const std::string& path);

} // namespace wolf::platform
