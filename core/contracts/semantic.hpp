#pragma once

#include "contracts/service.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace wolf::semantic {

// An entry of the search index.
struct Text {
  int64_t row = 0;
  std::string text{};
  WOLF_FIELDS(row, text)
};

// Orders all of a project's entries by how near their meaning is to a query.
struct Rank {
  static constexpr std::string_view name = "semantic.rank";
  struct Request {
    std::string query{};
    size_t limit = 0;
    bool build = true; // Embed the entries that have no vector yet, rather than leave them out.
    std::vector<Text> entries{};
    WOLF_FIELDS(query, limit, build, entries)
  };
  struct Reply {
    std::vector<int64_t> rows{};
    WOLF_FIELDS(rows)
  };
};

// Wipes the vectors of all texts but these, without asking the endpoint.
struct Prune {
  static constexpr std::string_view name = "semantic.prune";
  struct Request {
    std::vector<Text> entries{};
    WOLF_FIELDS(entries)
  };
  using Reply = Nothing;
};

} // namespace wolf::semantic
