// Word lists as one literal, which costs a plugin no relocations and no static constructor.
#pragma once

#include <string_view>

namespace wolf::text {

// The words of `list` are separated by spaces.
bool is_listed(std::string_view word, std::string_view list);

} // namespace wolf::text
