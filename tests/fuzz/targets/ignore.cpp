// The first line is a path, and the others are patterns.
#include "fuzz/target.hpp"
#include "util/ignore/patterns.hpp"

#include <algorithm>

namespace wolf::fuzz {
namespace {

using ignore::Match;
using ignore::Patterns;

std::string pattern_for(std::string_view path) {
  std::string pattern = "/";
  for (const char c : path) {
    pattern.append(c == '/' ? "" : "\\").push_back(c);
  }
  return pattern;
}

} // namespace

void check(std::string_view input) {
  const auto [path, patterns] = head_and_rest(input);
  if (!is_clean(path) || !is_clean(patterns) ||
      std::ranges::any_of(text::split(path, '/'), &std::string_view::empty)) {
    return;
  }
  const Match as_file = Patterns(patterns).match(path, false);
  require(as_file == Match::none || Patterns(patterns).match(path, true) != Match::none,
          "what matches a file matches a folder");
  require(Patterns(as_from_windows(patterns)).match(path, false) == as_file,
          "CRLF and a BOM change nothing");
  const Patterns any_case(patterns, true);
  require(any_case.match(path, false) == any_case.match(text::lower(path), false),
          "letter case can be ignored");
  require(Patterns(std::string(patterns) + "\n!" + pattern_for(path)).match(path, false) ==
              Match::kept,
          "an escaped path matches itself, and the last pattern wins");
}

} // namespace wolf::fuzz
