// Which file imports which, and the ranks that follow from it.
#pragma once

#include "modules/index/symbols/file_tree.hpp"
#include "modules/index/symbols/index.hpp"

namespace wolf::symbols {

using Edges = std::vector<FileIds>; // For each file, those that it imports.

struct Graph {
  IndexedFiles files; // By path.
  Edges imports;
};

// Resolved anew each time, since any new file can change what an old import means.
Graph import_graph(const Index& index);

// Divided by the highest.
std::vector<double> pagerank(const Edges& edges);
// From 0 for the lowest value to 1 for the highest; equal values share the mean of their places.
std::vector<double> percentiles(const std::vector<double>& values);

// Stores both for every file.
void rank_files(const Index& index);

} // namespace wolf::symbols
