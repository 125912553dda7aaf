// Outlines a source file, reads its facts, and follows every name in it. The first line is its
// name.
#include "fuzz/target.hpp"
#include "support/one_file.hpp"

#include <algorithm>

namespace wolf::fuzz {

void check(std::string_view input) {
  // A search for every definition is not linear, nor are the grammars on broken code.
  constexpr size_t longest_source = 1024;
  const auto [path, rest] = head_and_rest(input);
  const std::string_view source = rest.substr(0, longest_source);
  const auto last = static_cast<uint32_t>(std::ranges::count(source, '\n') + 1);
  require(std::ranges::all_of(test::OneFile(std::string(path), source).lines_of_uses(),
                              [&](uint32_t line) { return line >= 1 && line <= last; }),
          "every hit lies in the file");
}

} // namespace wolf::fuzz
