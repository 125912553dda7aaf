// What of openwolf an agent finds in its settings, for an adapter's `context.standing`.
#pragma once

#include "contracts/mcp.hpp"

#include <openwolf/adapter.hpp>

#include <string>
#include <vector>

namespace wolf::overhead {

struct Block {
  std::string path;
  std::string text;      // With its markers.
  std::string body;      // Between them.
  bool is_alone = false; // The file holds nothing else, so the agent's heading for it is our cost.
};

struct Wired {
  std::vector<Block> blocks; // The project's and the user's.
  mcp::Offer::Reply server;  // Empty unless the agent starts it.
};

// All that a request marked `brief` needs of `describe_wiring`. It is made at every session's
// start.
inline Json brief_wiring(const Json& instructions, const Json& server) {
  return Json::object({{"files", Json::array({instructions})}, {"mcp", server}});
}

// Empty unless it is a file.
std::string content_of(const std::string& path);
Wired wired_for(Adapter& adapter, const Host& host);

} // namespace wolf::overhead
