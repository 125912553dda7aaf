// The stages of a search.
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

// Of each kind, the `count` entries most likely to rank well; in the order of their rows. It reads
// postings and no entry.
std::vector<Row> candidates_for(const Index& index, const SearchQuery& query, size_t count);
// Best first, by BM25 with what is said around a turn. It scores `contenders` entries of each kind,
// and the replies to those that are turns.
std::vector<Hit> ranked(const Index& index, const SearchQuery& query, size_t contenders);

// The evidence in sharing this term with a prompt: 1 for a word that only one entry holds.
double weight_of(const Term& term, int64_t entries, double rarity_exponent);
// The least that is worth tokens that nobody asked for, if all of the prompt would give `expected`.
double evidence_needed(double expected, int64_t entries);
// The notes among `hits` that have as much, the clearest first.
std::vector<Hit> clearly_related(const SearchQuery& prompt, const std::vector<Hit>& hits);

} // namespace wolf::recall
