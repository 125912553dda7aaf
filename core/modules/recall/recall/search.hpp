// Searches one project, and gives the hits as `recall --json` shows them.
#pragma once

#include "contracts/recall.hpp"
#include "modules/recall/recall/index.hpp"

namespace wolf::recall {

// Throws Error if it cannot be answered.
void check(const Search::Request& request);

struct Limits {
  bool only_conversations = false;
  bool may_embed = true; // Entries that lack a vector.
};

struct Found {
  std::vector<Json> hits;
  std::string not_by_meaning;        // Why keywords were used in place of the method asked for.
  std::vector<std::string> problems; // What could not be searched, or only in part.
};

Found search(const Host& host, const Search::Request& request, Limits limits = {});
// The entry with this id, with those that cite it; null if there is none.
Json look_up(const Host& host, std::string_view id);

// What an entry gains from its place in one of several rankings, counted from 0.
double rank_score(const Host& host, size_t rank);

} // namespace wolf::recall
