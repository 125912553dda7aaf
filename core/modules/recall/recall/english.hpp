// What search knows about common words, mostly English. Pass them in lower case, and not stemmed.
#pragma once

#include <string_view>

namespace wolf::recall {

// Grammar, not subject matter: left out of a query that has other words.
bool is_stop_word(std::string_view word);
// These come up in any project, so two texts that share one may still be unrelated.
bool is_everyday_word(std::string_view word);
bool is_programming_word(std::string_view word);
// How people talk about any work: "maybe", "remind", "thanks".
bool is_small_talk(std::string_view word);
// Two characters of Chinese or Japanese.
bool is_everyday_pair(std::string_view pair);
// "write" for "wrote", which no stemmer finds; otherwise `word`.
std::string_view regular_form(std::string_view word);

} // namespace wolf::recall
