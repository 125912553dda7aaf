// Chooses what conversations have to say on a prompt. They are many and unedited, and a model that
// has the subject before it needs no reminder, so usually that is nothing.
#pragma once

#include "modules/recall/recall/conversations.hpp"
#include "modules/recall/recall/passages.hpp"
#include "modules/recall/recall/ranking.hpp"

namespace wolf::recall {

// The conversation in which the prompt was typed.
struct Present {
  int64_t source = 0;        // 0 if none of it is indexed.
  bool is_under_way = false; // A turn has ended in this context.
  Context context{};

  bool sees(const Stored& entry) const {
    return entry.source.id == source && entry.line >= context.first_line;
  }
};

struct Quote {
  Stored entry;
  Passage passage;
};

// Of the turns among `hits`: the clearest first, and no two on the same words of the prompt.
std::vector<Quote> said_before(Index& index, const SearchQuery& query, std::string_view prompt,
                               const std::vector<Hit>& hits, const Present& present);

} // namespace wolf::recall
