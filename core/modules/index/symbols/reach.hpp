// Follows references from some definitions, step by step.
#pragma once

#include "modules/index/symbols/code_graph.hpp"

namespace wolf::symbols {

enum class Direction : uint8_t { callers, callees, uses };

struct Step : references::Hit {
  int64_t depth = 1; // `is_sure` holds for the whole way.
};

struct Steps {
  std::vector<Step> found; // The sure ones first, then the nearest.
  int64_t other_uses = 0;  // For callers: sure uses of the first definitions that are no calls.
  bool is_cut_short = false;
};

// Beyond its targets and the holders of `first`, it goes on from this many definitions at most.
inline constexpr size_t most_followed = 400;

Steps follow(references::Search& search, const references::Refs& targets, Direction direction,
             int64_t depth, const references::Hits& first = {});

} // namespace wolf::symbols
