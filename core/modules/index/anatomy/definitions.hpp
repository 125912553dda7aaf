#pragma once

#include <string>
#include <string_view>

namespace wolf::anatomy {

// "Exports a, b" or "Defines a, b", from the lines that start in column 0. Nothing if there are no
// such names.
std::string list_definitions(std::string_view head, std::string_view extension);

} // namespace wolf::anatomy
