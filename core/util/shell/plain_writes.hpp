#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wolf::shell {

struct PlainWrite {
  std::string path; // Absolute, or from the folder in which the script starts.
  std::string text; // Without what variables would put in.
  bool appends = false;
};

// The text that the script spells out and sends to files that it names, one entry a file: `echo`,
// `printf` or `cat <<EOF` into `>`, `>>` or `tee`.
std::vector<PlainWrite> plain_writes(std::string_view script);

} // namespace wolf::shell
