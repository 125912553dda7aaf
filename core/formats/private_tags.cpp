#include "formats/private_tags.hpp"

#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

namespace wolf::text {

bool is_document(std::string_view path) {
  return is_listed(lower(path.substr(path.rfind('.') + 1)), " adoc markdown md rst txt ");
}

TextKind kind_to_keep(std::string_view text) {
  // </Private> ends a component.
  return contains(text, "</private>") || contains(text, "</PRIVATE>") ? TextKind::prose
                                                                      : TextKind::output;
}

std::string with_tags_quoted(std::string_view text) {
  std::string quoted;
  for (size_t at = text.find('<'); at != text.npos; at = text.find('<')) {
    quoted.append(text.substr(0, at));
    text.remove_prefix(at);
    const bool closes = starts_with_ignoring_case(text, "</private>");
    const bool opens =
        starts_with_ignoring_case(text, "<private>") && (quoted.empty() || !is_word(quoted.back()));
    const std::string_view tag = text.substr(0, opens || closes ? text.find('>') + 1 : 1);
    text.remove_prefix(tag.size());
    const bool is_bare = (opens || closes) && !(quoted.ends_with('`') && text.starts_with('`'));
    quoted.append(is_bare ? "`" : "").append(tag).append(is_bare ? "`" : "");
  }
  return quoted.append(text);
}

} // namespace wolf::text
