#pragma once

#include "modules/recall/recall/note_sources.hpp"

namespace wolf::recall {

struct Freshness {
  NotesState notes;
  bool has_conversations = false; // They are indexed as they are now.

  bool holds_for(Row row) const;
};

// Brings the index up to date, as far as the pace allows.
Freshness refresh(const Host& host, Index& index, const Pace& pace);
// The same to the end, for a command. It warns of what cannot be searched, and returns that too.
std::vector<std::string> refresh_and_warn(const Host& host, Index& index);
void warn(const Host& host, std::string_view text);

} // namespace wolf::recall
