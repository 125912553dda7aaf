#pragma once

#include <cstddef>
#include <string_view>

namespace wolf::privacy {

// Byte offsets into a text.
struct Span {
  size_t begin = 0;
  size_t end = 0;

  size_t size() const { return end - begin; }
  std::string_view of(std::string_view text) const { return text.substr(begin, size()); }
};

// NUL outside the text, which includes the position "before 0".
constexpr char char_at(std::string_view text, size_t at) {
  return at < text.size() ? text[at] : '\0';
}

constexpr bool is_one_of(char c, std::string_view set) {
  for (const char member : set) {
    if (member == c) {
      return true;
    }
  }
  return false;
}

// The first position from `at` on whose character fails `test`.
template <class Test> constexpr size_t skip(std::string_view text, size_t at, Test test) {
  while (at < text.size() && test(text[at])) {
    ++at;
  }
  return at;
}

constexpr size_t skip_any(std::string_view text, size_t at, std::string_view set) {
  return skip(text, at, [set](char c) { return is_one_of(c, set); });
}

constexpr size_t skip_blanks(std::string_view text, size_t at) { return skip_any(text, at, " \t"); }

} // namespace wolf::privacy
