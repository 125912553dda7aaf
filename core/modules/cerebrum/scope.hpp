#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wolf::cerebrum {

// Globs are written as in .gitignore: the last that matches decides, and "!" takes files out.
// Without any, or if the first is such an exception, all other files are in scope.
bool is_in_scope(const std::vector<std::string>& globs, std::string_view path);

} // namespace wolf::cerebrum
