// The first stage of a search, which reads postings and no entry.
#pragma once

#include "modules/recall/recall/query.hpp"

namespace wolf::recall {

// Of each kind, the `count` entries most likely to rank well; in the order of their rows.
std::vector<Row> candidates_for(const Index& index, const SearchQuery& query, size_t count);

} // namespace wolf::recall
