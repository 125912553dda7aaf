// The map of a large file that the agent gets in place of its first whole read.
#pragma once

#include "contracts/anatomy.hpp"
#include "modules/index/anatomy/catalogue.hpp"

#include <openwolf/module.hpp>

#include <string>
#include <vector>

namespace wolf::anatomy {

struct OutlineText {
  std::string lines;      // Empty if not even the coarsest outline fits.
  bool is_folded = false; // Some names are left out.
};

// "FIRST-LAST name" for each symbol, indented by nesting, in at most `bytes` bytes. When that is
// too little, small neighbours share a line, so that the outline still spans the whole file.
OutlineText draw_outline(std::vector<Definition> items, size_t bytes);

// Withholds the first whole read of a large source file in a context, and gives its outline.
// False if the file is to be served as it is.
bool answer_with_outline(Host host, const Settings& settings, Catalogue& catalogue,
                         const Event& event, Reply& reply);

} // namespace wolf::anatomy
