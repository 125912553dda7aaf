#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wolf::shell {

struct PlainRead {
  std::string path; // As the command names it.
  // Counted from 1. A last line of 0 is the end of the file, and 0, 0 the whole of it.
  uint32_t first_line = 0;
  uint32_t last_line = 0;
};

// For a script that is exactly one `cat FILE`, `head [-n N | -N] FILE` or `sed -n 'A,Bp' FILE`, so
// that its output is those lines and nothing else.
std::optional<PlainRead> plain_read(std::string_view script);

} // namespace wolf::shell
