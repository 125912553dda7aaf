#include "modules/session/digest/note_paths.hpp"

#include "util/text/strings.hpp"

namespace wolf::digest {
namespace {

bool is_path_character(char c) { return text::is_word(c) || c == '.' || c == '/' || c == '-'; }

} // namespace

std::string with_note_paths(std::string_view text, const Locator& locate) {
  constexpr std::string_view folder = ".wolf/";
  std::string result;
  size_t copied = 0;
  for (size_t at = 0, end = 0; (at = text::find(text, folder, end)) != text.npos;) {
    end = at + folder.size();
    while (end < text.size() && is_path_character(text[end])) {
      ++end;
    }
    std::string_view name = text.substr(at + folder.size(), end - at - folder.size());
    name = name.substr(0, name.find_last_not_of("./") + 1);
    if (!name.empty() && (at == 0 || !is_path_character(text[at - 1]))) {
      result.append(text.substr(copied, at - copied)).append(locate(name));
      copied = at + folder.size() + name.size();
    }
  }
  return result.append(text.substr(copied));
}

} // namespace wolf::digest
