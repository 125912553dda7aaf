#pragma once

#include "modules/privacy/span.hpp"

#include <vector>

namespace wolf::privacy {

struct Secret {
  Span span;
  std::string_view quote{}; // To put around the mask of a JSON number, so the JSON stays valid.
};

// In order and apart. None holds a line break.
std::vector<Secret> find_secrets(std::string_view text);

} // namespace wolf::privacy
