#pragma once

#include "modules/index/symbols/query.hpp"
#include "modules/index/symbols/workspace.hpp"

namespace wolf::symbols {

struct Hit {
  std::string path;
  std::optional<Definition> definition; // None for a hit on the file itself.
  Match match;
  double importance = 0;
  anatomy::IndexedText file{}; // Only for a hit on the file itself.
  std::string heir{};          // The class that was asked for, if it inherits the definition.

  double score() const;
  // Whether it is worth showing whole beside `best`.
  bool is_as_good_as(const Hit& best) const;
};

// Matches inside names, paths and descriptions cost a pass over the whole index.
enum class Reach : uint8_t { everything, quick_if_exact };

struct Found {
  std::vector<Hit> hits;
  bool is_cut_short = false; // There was room for matches that were not looked for.
};

// The best hits in the index as it stands, best first.
std::vector<Hit> search(const Workspace& workspace, const Query& query, size_t limit);

// The same with today's lines.
Found search_current(const Workspace& workspace, const Query& query, size_t limit, Reach reach);

} // namespace wolf::symbols
