#include "util/json/embedded.hpp"

#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

namespace wolf::jsonc {
namespace {

// The start of `text` up to the brace that closes its first one; empty if none does.
std::string_view balanced_start(std::string_view text) {
  size_t depth = 0;
  bool in_string = false;
  for (size_t at = 0; at < text.size(); at += in_string && text[at] == '\\' ? 2U : 1U) {
    in_string = in_string != (text[at] == '"');
    depth += !in_string && text[at] == '{' ? 1 : 0;
    if (!in_string && text[at] == '}' && --depth == 0) {
      return text.substr(0, at + 1);
    }
  }
  return {};
}

} // namespace

Json last_object_in(std::string_view prose, std::string_view keys) {
  Json found;
  int tries_left = 500; // Each may read to the end.
  for (size_t at = prose.find('{'); at != text::npos && tries_left-- > 0;
       at = prose.find('{', at + 1)) {
    const std::string_view part = balanced_start(prose.substr(at));
    try {
      const Json object = Json::parse(part);
      if (text::any_of_list(keys, ' ', [&](std::string_view key) { return object.has(key); })) {
        found = object;
        at += part.size() - 1;
      }
    } catch (const Error&) { // That brace was prose.
    }
  }
  return found;
}

} // namespace wolf::jsonc
