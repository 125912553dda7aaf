#pragma once

#include "contracts/service.hpp"

#include <string>
#include <vector>

namespace wolf::mcp {

// Gives what an MCP client would be told now; unlike the server, it works in a hook.
struct Offer {
  static constexpr std::string_view name = "mcp.offer";
  static constexpr bool is_open = true;
  using Request = Nothing;
  struct Reply {
    std::string instructions{};
    std::vector<Json> tools{}; // As MCP lists them.
    WOLF_FIELDS(instructions, tools)
  };
};

} // namespace wolf::mcp
