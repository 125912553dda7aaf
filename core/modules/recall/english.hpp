// What search knows about English. Every word is given in lower case, and not stemmed.
#pragma once

#include <string_view>

namespace wolf::recall {

// Grammar, not subject matter: left out of a query that has other words.
bool is_stop_word(std::string_view word);
// Said in requests about any project, so two texts that share it may still be unrelated.
bool is_everyday_word(std::string_view word);
// "write" for "wrote", which no stemmer finds; otherwise `word`.
std::string_view regular_form(std::string_view word);

} // namespace wolf::recall
