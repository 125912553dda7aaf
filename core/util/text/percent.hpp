#pragma once

#include <string>
#include <string_view>

namespace wolf::text {

// With the byte for each %XX. A plus sign stays one.
std::string percent_decoded(std::string_view text);

} // namespace wolf::text
