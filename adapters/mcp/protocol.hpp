// JSON-RPC as MCP uses it. The revisions up to 2025-11-25 begin with `initialize`; from 2026-07-28
// each request names its revision in `_meta`. Neither needs any state here.
#pragma once

#include "adapters/mcp/toolbox.hpp"

#include <optional>
#include <string>

namespace wolf::mcp {

class Protocol {
public:
  Protocol(Toolbox toolbox, std::string_view version);

  // None for a notification or a response.
  std::optional<Json> answer(std::string_view line) const;

private:
  Json result_of(std::string_view method, const Json& params) const;
  Json introduction() const;
  Json initialize(const Json& params) const;
  Json call_tool(const Json& params) const;

  Toolbox toolbox_;
  Json identity_;
};

Json answer_to_oversized(size_t limit);

} // namespace wolf::mcp
