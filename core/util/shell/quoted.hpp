#pragma once

#include "util/text/strings.hpp"

#include <string>
#include <string_view>

namespace wolf::shell {

// As one word of a script, whatever it holds.
inline std::string quoted(std::string_view word) {
  return "'" + text::replace_all(word, "'", "'\\''") + "'";
}

} // namespace wolf::shell
