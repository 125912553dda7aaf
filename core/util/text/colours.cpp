#include "util/text/colours.hpp"

#include "util/text/strings.hpp"

namespace wolf::text {

std::string without_colours(std::string_view text) {
  std::string plain;
  for (size_t at = 0; (at = find(text, "\x1b[")) != text.npos;) {
    plain.append(text.substr(0, at));
    const size_t last = text.find_first_not_of("0123456789;", at + 2);
    text.remove_prefix(last == text.npos ? text.size() : last + (is_letter(text[last]) ? 1 : 0));
  }
  return plain.append(text);
}

} // namespace wolf::text
