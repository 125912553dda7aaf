// The second stage of a search: BM25 over the candidates, with what is said around a turn.
#pragma once

#include "modules/recall/recall/query.hpp"

namespace wolf::recall {

struct Hit {
  Row row = 0;
  double score = 0;
  TermSet terms = 0;  // Those that the entry itself holds.
  TermSet paired = 0; // Those that it holds close to their neighbour in the query.
  size_t length = 0;  // In terms.
};

// Best first. It scores `contenders` entries of each kind, and the replies to those that are turns.
std::vector<Hit> ranked(const Index& index, const SearchQuery& query, size_t contenders);

} // namespace wolf::recall
