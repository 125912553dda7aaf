#pragma once

#include "modules/session/digest/sections.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace wolf::digest {

struct Size {
  int64_t tokens = 0;
  int64_t bytes = 0;
};

// Each section first gets its share of the budget. What is left then goes to those that want more,
// the most important first.
std::string compose(const Material& material, Size budget, std::string_view lang);

} // namespace wolf::digest
