#include "util/text/shown.hpp"

#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::text {

std::string_view leading_part(std::string_view text, size_t bytes, size_t lines) {
  text = bytes == 0 ? text : prefix_within(text, bytes);
  size_t end = lines == 0 ? text.size() : 0;
  for (; lines > 0 && end < text.size(); --lines) {
    end = std::min(text.find('\n', end), text.size() - 1) + 1;
  }
  return text.substr(0, end);
}

int64_t count_lines(std::string_view text) {
  return std::ranges::count(text, '\n') + (text.empty() || text.ends_with('\n') ? 0 : 1);
}

} // namespace wolf::text
