// Word lists as one literal, which costs a plugin no relocations and no static constructor.
#pragma once

#include <string_view>

namespace wolf::text {

// The words of `list` are separated by spaces.
bool is_listed(std::string_view word, std::string_view list);

// Whether `test` holds for one of the items of `list`.
template <class Test> bool any_of_list(std::string_view list, char separator, Test test) {
  while (!list.empty()) {
    const size_t end = list.find(separator);
    if (test(list.substr(0, end))) {
      return true;
    }
    list.remove_prefix(end == list.npos ? list.size() : end + 1);
  }
  return false;
}

// `phrases` are separated by "|".
inline bool starts_with_any(std::string_view text, std::string_view phrases) {
  return any_of_list(phrases, '|', [&](std::string_view each) { return text.starts_with(each); });
}

inline bool contains_any(std::string_view text, std::string_view phrases) {
  return any_of_list(phrases, '|',
                     [&](std::string_view each) { return text.find(each) != text.npos; });
}

} // namespace wolf::text
