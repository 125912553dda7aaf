// In lower-case hex, from libmd or from Windows.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace wolf::platform {

// Of the parts, one after the other.
std::string sha1_of(std::initializer_list<std::string_view> parts);
std::string sha256_of(std::string_view bytes);

} // namespace wolf::platform
