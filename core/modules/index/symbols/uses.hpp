// The answers of `callers`, `callees` and `refs`.
#pragma once

#include "modules/index/symbols/reach.hpp"

namespace wolf::symbols {

struct Answer {
  FoundUses data;
  std::string text;
};

// The workspace must be current.
Answer uses_of(const Workspace& workspace, CodeGraph& graph, const Uses& request,
               Direction direction);

} // namespace wolf::symbols
