// Which lines of a log are unlike the others. It knows no words, so it works in any language.
#pragma once

#include "modules/output/lines.hpp"

#include <vector>

namespace wolf::output {

// Something that sets some lines apart: their form, a value in one column, or their wording.
struct Trait {
  std::vector<size_t> lines; // In order, counted from 0.
  std::string_view value{};  // Empty unless they all have this one.
};

struct Rarity {
  std::vector<Trait> traits;                        // Those of the fewest lines first.
  std::vector<std::vector<std::string_view>> spots; // The rare parts of each line.
};

Rarity rarity_of(Lines lines);

} // namespace wolf::output
