// Input for property tests and size tests.
#pragma once

#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::test {

// Up to `most` of the pieces, in any order.
inline std::string mixture(std::mt19937& random, const std::vector<std::string>& pieces,
                           size_t most) {
  std::string text;
  for (size_t count = random() % (most + 1); count > 0; --count) {
    text += pieces[random() % pieces.size()];
  }
  return text;
}

inline std::string repeated(std::string_view piece, size_t times) {
  std::string text;
  for (; times > 0; --times) {
    text += piece;
  }
  return text;
}

} // namespace wolf::test
