// The definitions that a change touches.
#pragma once

#include "modules/index/symbols/code_graph.hpp"

namespace wolf::symbols {

struct Changes {
  references::Refs changed;
  std::vector<Place> removed;
  references::Hits broken; // The uses of those that are removed.
  Paths files;
};

// All that the files, and those in the folders, define.
Changes everything_in(Host host, CodeGraph& graph, const Paths& given);
// Between the work tree and the last commit that it shares with `base`.
Changes changes_since(const Workspace& workspace, CodeGraph& graph, const std::string& base);

} // namespace wolf::symbols
