#include "util/text/word_list.hpp"

#include "util/text/strings.hpp"

namespace wolf::text {

bool is_listed(std::string_view word, std::string_view list) {
  if (word.empty() || word.size() > list.size() || word.find(' ') != word.npos) {
    return false;
  }
  for (size_t at = find(list, word); at != list.npos; at = find(list, word, at + word.size())) {
    const size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) {
      return true;
    }
  }
  return false;
}

} // namespace wolf::text
