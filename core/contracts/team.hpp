#pragma once

#include "contracts/service.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace wolf::team {

// Searches the team's workspace, or gets the entry with an id.
struct Search {
  static constexpr std::string_view name = "team.search";
  struct Request {
    std::string query{};
    int64_t limit = 0;
    std::string id{};
    WOLF_FIELDS(query, limit, id)
  };
  struct Reply {
    std::vector<Json> entries{}; // As the workspace sent them, each with an `id` added.
    WOLF_FIELDS(entries)
  };
};

} // namespace wolf::team
