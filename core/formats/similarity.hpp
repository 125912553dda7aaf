#pragma once

#include "formats/cerebrum.hpp"

#include <vector>

namespace wolf::knowledge {

struct SimilarPair {
  const Entry* first;
  const Entry* second;
  double similarity; // The Jaccard index of their words of four bytes or more.
};

// The most similar first. Entries with fewer than six such words are left out.
std::vector<SimilarPair> similar_entries(const std::vector<Entry>& entries, double threshold);
// Why a model may not merge the two; empty if it may.
std::string_view obstacle_to_merging(const SimilarPair& pair);

} // namespace wolf::knowledge
