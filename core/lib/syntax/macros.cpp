#include "lib/syntax/macros.hpp"

#include "lib/text/strings.hpp"

#include <algorithm>

namespace wolf::syntax {
namespace {

constexpr size_t argument_limit = 120;

std::string_view first_word(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, text::is_word) - text.begin());
}

// Of the parentheses at the start of `text`; 0 without them, or if they hold a string or comment.
size_t arguments_length(std::string_view text) {
  if (!text.starts_with('(')) {
    return 0;
  }
  const size_t end = text.substr(0, argument_limit).find_first_of("()\"'/\n", 1);
  return end != std::string_view::npos && text[end] == ')' ? end + 1 : 0;
}

bool annotates_class(std::string_view before, std::string_view after) {
  const std::string_view name = first_word(after);
  const std::string_view rest = text::trim_start(after.substr(name.size()));
  return (before.ends_with("class") || before.ends_with("struct")) && !name.empty() &&
         name != "final" &&
         (rest.starts_with('{') || rest.starts_with(':') || first_word(rest) == "final");
}

bool annotates_function(std::string_view before, std::string_view after) {
  // In `struct alignas(8) RGB {` the word is the name.
  const std::string_view near = before.substr(before.size() - std::min<size_t>(before.size(), 48));
  const bool is_name = text::contains(near, "struct alignas(") ||
                       text::contains(near, "class alignas(") || text::contains(near, "struct __");
  return !is_name && after.starts_with('{') &&
         (before.ends_with(')') || before.ends_with(") const") || before.ends_with(" override"));
}

} // namespace

std::string without_annotations(std::string_view source) {
  std::string result(source);
  for (size_t at = 1; at < source.size(); ++at) {
    // At the start of a line it is more likely a macro that defines something, as TEST does.
    if (!text::is_upper(source[at]) || source[at - 1] != ' ') {
      continue;
    }
    const std::string_view word = first_word(source.substr(at));
    if (word.size() < 3 || std::ranges::any_of(word, text::is_lower)) {
      continue;
    }
    const size_t length = word.size() + arguments_length(source.substr(at + word.size()));
    const std::string_view before = text::trim_end(source.substr(0, at));
    const std::string_view after = text::trim_start(source.substr(at + length));
    if (annotates_class(before, after) || annotates_function(before, after)) {
      result.replace(at, length, length, ' ');
    }
  }
  return result;
}

} // namespace wolf::syntax
