#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace wolf::doctor {

struct Clutter {
  std::string folder;
  int64_t files = 0;
  uint64_t bytes = 0;
};

// Large folders that are not ignored although, by their name or a file in them, a tool made them or
// they hold others' code. Size alone never counts, or src/ would be the first.
std::vector<Clutter> clutter_in(const std::string& root);

} // namespace wolf::doctor
