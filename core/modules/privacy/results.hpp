// Takes what the notes hide out of a tool's result: a listing, a search or a diff.
#pragma once

#include "modules/privacy/hidden_text.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace wolf::privacy {

struct CallResult {
  std::string_view text;
  std::string_view folder; // Where the paths in it start.
  // The call may have printed a note, so lines that name no file may be a note's.
  bool reaches_notes = false;
};

// None if it shows nothing private. Line breaks stay, and so do the lines of other files.
std::optional<std::string> without_hidden_text(const CallResult& result, const HiddenText& hidden);

} // namespace wolf::privacy
