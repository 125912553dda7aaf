// What search knows about English. Every word is given in lower case, and not stemmed.
#pragma once

#include <string_view>

namespace wolf::recall {

// Grammar, not subject matter: left out of a query that has other words.
bool is_stop_word(std::string_view word);
// These come up in any project, so two texts that share one may still be unrelated.
bool is_everyday_word(std::string_view word);
bool is_programming_word(std::string_view word);
// "write" for "wrote", which no stemmer finds; otherwise `word`.
std::string_view regular_form(std::string_view word);

} // namespace wolf::recall
