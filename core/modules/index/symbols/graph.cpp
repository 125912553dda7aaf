#include "modules/index/symbols/graph.hpp"

#include "modules/index/symbols/manifests.hpp"
#include "modules/index/symbols/resolver.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace wolf::symbols {
namespace {

double rounded(double value, double steps) { return std::round(value * steps) / steps; }

} // namespace

Graph import_graph(const Index& index) {
  Graph graph{.files = index.files(), .imports = {}};
  const Paths paths = paths_of(graph.files);
  Resolver resolver(paths);
  for (const IndexedFile& file : graph.files) {
    if (is_manifest(file.path)) {
      for (const syntax::Import& name : index.imports(file)) {
        resolver.declare(file.path, name);
      }
    }
  }
  graph.imports.resize(paths.size());
  for (size_t id = 0; id < paths.size(); ++id) {
    const IndexedFile& file = graph.files[id];
    if (file.language.empty()) {
      continue;
    }
    FileIds& targets = graph.imports[id];
    for (const syntax::Import& import : index.imports(file)) {
      std::ranges::copy(resolver.resolve(id, file.language, import), std::back_inserter(targets));
    }
    std::erase(targets, id);
    std::ranges::sort(targets);
    targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
  }
  return graph;
}

std::vector<double> pagerank(const Edges& edges) {
  constexpr double damping = 0.85;
  constexpr int rounds = 30;
  const auto count = static_cast<double>(edges.size());
  std::vector<double> ranks(edges.size(), 1);
  for (int round = 0; round < rounds; ++round) {
    std::vector<double> received(edges.size());
    double dangling = 0;
    for (size_t file = 0; file < edges.size(); ++file) {
      dangling += edges[file].empty() ? ranks[file] : 0;
      for (const size_t target : edges[file]) {
        received[target] += ranks[file] / static_cast<double>(edges[file].size());
      }
    }
    for (size_t file = 0; file < edges.size(); ++file) {
      ranks[file] = 1 - damping + damping * (received[file] + dangling / count);
    }
  }
  const double highest = ranks.empty() ? 1 : std::ranges::max(ranks);
  for (double& rank : ranks) {
    rank = rounded(rank / highest, 1e12); // So that the order of additions breaks no tie.
  }
  return ranks;
}

std::vector<double> percentiles(const std::vector<double>& values) {
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  std::vector<double> places;
  for (const double value : values) {
    const auto [first, end] = std::ranges::equal_range(sorted, value);
    const auto place = static_cast<double>((first - sorted.begin()) + (end - sorted.begin()) - 1);
    places.push_back(values.size() < 2 ? 0 : place / 2 / static_cast<double>(values.size() - 1));
  }
  return places;
}

void rank_files(const Index& index) {
  Graph graph = import_graph(index);
  const std::vector<double> ranks = pagerank(graph.imports);
  const std::vector<double> importance = percentiles(ranks);
  for (size_t id = 0; id < graph.files.size(); ++id) {
    graph.files[id].pagerank = ranks[id];
    graph.files[id].importance = rounded(importance[id], 1e6);
  }
  index.set_ranks(graph.files);
  index.set_due(Chore::write_sidecars, true);
  index.set_due(Chore::rank, false);
}

} // namespace wolf::symbols
