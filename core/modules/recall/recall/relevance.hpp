// Whether a hit is worth the tokens of a note that nobody asked for.
#pragma once

#include "modules/recall/recall/ranking.hpp"

namespace wolf::recall {

// Those of `hits` that clearly bear on the prompt, the clearest first.
std::vector<Hit> clearly_related(const SearchQuery& prompt, const std::vector<Hit>& hits);

} // namespace wolf::recall
