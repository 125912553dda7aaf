// What a fuzz target defines, and what it checks with.
#pragma once

#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <openwolf/boundary.hpp>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

namespace wolf::fuzz {

// Gives `input` to a parser. It must take linear time, because the driver measures that.
void check(std::string_view input);

inline void require(bool holds, const char* promise) {
  if (!holds) {
    (void)std::fprintf(stderr, "Broken promise: %s\n", promise);
    std::abort();
  }
}

// An Error is the right answer to bad input. Any other exception is a fault.
template <class Action> bool is_accepted(Action action) {
  try {
    action();
    return true;
  } catch (const Error&) {
    return false;
  }
}

inline bool is_utf8(std::string_view text) { return text::valid_utf8(text) == text; }

// Whether the text has the line ends and the start that `as_from_windows` changes.
inline bool is_clean(std::string_view text) {
  return !text::contains(text, "\r") && !text.starts_with(text::bom);
}

inline std::string as_from_windows(std::string_view clean) {
  return std::string(text::bom) + text::replace_all(clean, "\n", "\r\n");
}

// For a target that takes two texts: the first line, cut to 200 bytes, and the other lines.
inline std::pair<std::string_view, std::string_view> head_and_rest(std::string_view input) {
  const std::string_view line = input.substr(0, input.find('\n'));
  return {line.substr(0, 200), input.substr(std::min(line.size() + 1, input.size()))};
}

// Whether `edited` has every byte of `original`, in order.
inline bool only_adds(std::string_view original, std::string_view edited) {
  for (const char c : edited) {
    original.remove_prefix(original.starts_with(c) ? 1 : 0);
  }
  return original.empty();
}

} // namespace wolf::fuzz
