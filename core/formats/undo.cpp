#include "formats/undo.hpp"

#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::knowledge {

std::string how_to_undo(std::string_view backup, const std::vector<std::string>& notes) {
  const auto is_plain = [](char c) { return text::is_word(c) || c == '.' || c == '-'; };
  std::string line = "To undo: openwolf restore " + std::string(backup);
  for (const std::string& note : notes) {
    line += " --only " + (std::ranges::all_of(note, is_plain)
                              ? note
                              : "'" + text::replace_all(note, "'", "'\\''") + "'");
  }
  return line;
}

} // namespace wolf::knowledge
