#pragma once

#include "modules/recall/recall/query.hpp"

namespace wolf::recall {

// Where the sentence of `text` begins that best matches the query.
size_t best_sentence(Stemmer& stemmer, const SearchQuery& query, std::string_view text);

// On one line. It starts with `text` if that still shows something of the sentence at `focus`.
std::string excerpt_of(std::string_view text, size_t focus, size_t characters);

} // namespace wolf::recall
