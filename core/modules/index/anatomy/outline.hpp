// The map of a large file that the agent gets in place of its first whole read.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace wolf::anatomy {

struct OutlineItem {
  std::string name;
  std::string container;
  std::string kind;
  int64_t first_line = 0;
  int64_t last_line = 0;
  int64_t tokens = 0;
};

struct OutlineText {
  std::string lines;      // Empty if not even the coarsest outline fits.
  bool is_folded = false; // Some names are left out.
};

// "FIRST-LAST name" for each symbol, indented by nesting, in at most `bytes` bytes. When that is
// too little, small neighbours share a line, so that the outline still spans the whole file.
OutlineText draw_outline(std::vector<OutlineItem> items, size_t bytes);

} // namespace wolf::anatomy
