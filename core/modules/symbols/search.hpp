#pragma once

#include "modules/symbols/query.hpp"
#include "modules/symbols/workspace.hpp"

namespace wolf::symbols {

struct Hit {
  std::string path;
  std::optional<Definition> definition; // None for a hit on the file itself.
  Match match;
  double importance = 0;
  Summary file{}; // Only for a hit on the file itself.

  double score() const;
};

// The best hits in the index as it stands, best first.
std::vector<Hit> search(const Workspace& workspace, const Query& query, size_t limit);

// The same with today's lines.
std::vector<Hit> search_current(const Workspace& workspace, const Query& query, size_t limit);

} // namespace wolf::symbols
