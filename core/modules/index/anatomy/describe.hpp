// A file's description in its own words.
#pragma once

#include <string>
#include <string_view>

namespace wolf::anatomy {

// False for kinds of file that never say what they are, such as data.
bool can_describe(std::string_view path);

// One line of any length, or nothing. `head` is the start of the file, with LF line ends.
std::string describe(std::string_view path, std::string_view head);

} // namespace wolf::anatomy
