// Finds what a model quotes among the words that the user typed.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace wolf::learn {

struct Passage {
  std::string text; // Whole sentences, so that "use tabs" cannot be cut out of "never use tabs".
  size_t differences = 0;
};

// A model mends typos as it quotes, so up to a sixth of the bytes may differ. Text between fences
// or in a quotation is someone else's, and is not searched.
std::optional<Passage> passage_like(std::string_view quote, std::string_view turn);

} // namespace wolf::learn
