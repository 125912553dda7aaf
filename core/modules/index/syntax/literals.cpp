#include "modules/index/syntax/literals.hpp"

#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::syntax {
namespace {

size_t after(std::string_view source, std::string_view closer, size_t from) {
  const size_t at = text::find(source, closer, from);
  return at == std::string_view::npos ? source.size() : at + closer.size();
}

size_t string_end(std::string_view source, size_t quote) {
  constexpr size_t longest_raw_opener = 18;
  const size_t parenthesis = source.substr(quote, longest_raw_opener).find('(');
  if (quote > 0 && source[quote - 1] == 'R' && parenthesis != std::string_view::npos) {
    const std::string mark(source.substr(quote + 1, parenthesis - 1));
    return after(source, ")" + mark + "\"", quote + parenthesis);
  }
  for (size_t at = quote + 1; at < source.size(); at += source[at] == '\\' ? 2 : 1) {
    if (source[at] == '"' || source[at] == '\n') {
      return source[at] == '"' ? at + 1 : at;
    }
  }
  return source.size();
}

} // namespace

size_t literal_end(std::string_view source, size_t at) {
  const std::string_view rest = source.substr(at);
  switch (source[at]) {
  case '/':
    return rest.starts_with("//")   ? std::min(source.find('\n', at), source.size())
           : rest.starts_with("/*") ? after(source, "*/", at + 2)
                                    : at;
  case '"':
    return rest.starts_with(R"(""")") ? after(source, R"(""")", at + 3) : string_end(source, at);
  case '\'': {
    // A longer character holds no bracket, and a lone quote may group digits.
    const size_t closer = rest.starts_with("'\\") ? 3 : 2;
    return closer < rest.size() && rest[closer] == '\'' ? at + closer + 1 : at;
  }
  default:
    return at;
  }
}

size_t parentheses_end(std::string_view source, size_t at) {
  for (int depth = 0; at < source.size(); at = std::max(literal_end(source, at), at + 1)) {
    depth += source[at] == '(' ? 1 : source[at] == ')' ? -1 : 0;
    if (depth == 0) {
      return at + 1;
    }
  }
  return std::string_view::npos;
}

std::string_view first_word(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, text::is_word) - text.begin());
}

void blank(std::string& source, size_t start, size_t end) {
  std::replace_if(
      source.data() + start, source.data() + end, [](char c) { return c != '\n'; }, ' ');
}

void overwrite(std::string& source, size_t start, size_t end, std::string_view word) {
  blank(source, start, end);
  std::ranges::copy(word, source.data() + start);
}

} // namespace wolf::syntax
