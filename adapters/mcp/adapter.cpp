#include "adapters/mcp/arguments.hpp"
#include "adapters/mcp/bundle.hpp"
#include "adapters/mcp/server.hpp"
#include "adapters/mcp/toolbox.hpp"

#include <openwolf/adapter.hpp>

namespace wolf::mcp {
namespace {

// A client calls tools and sends no events, so the hook's half is empty. Each agent's own adapter
// says where that agent lists its servers.
class McpAdapter final : public Adapter {
public:
  explicit McpAdapter(Host host) : host_(host) {}

  Origin locate(const Call& /*call*/) override { return {}; }
  std::vector<OwnedEvent> decode(const Call& /*call*/) override { return {}; }
  std::string encode(const Call& /*call*/, const Answer& /*answer*/) override { return ""; }
  Json describe_wiring(const Json& /*request*/) override { return Json::object(); }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (name == "mcp.offer") {
      return {offer()};
    }
    if (name == "mcp bundle") {
      return write_bundle(host_, arguments["out"].string());
    }
    serve(host_, arguments);
    return {};
  }

private:
  // What a client would be told now. Unlike the server, this works in a hook.
  Json offer() const {
    Json tools = Json::array();
    for (const Json& tool : host_.invoke("host.tools").items()) {
      tools.push(Json::object({{"name", tool["name"]},
                               {"description", tool["description"]},
                               {"inputSchema", input_schema(tool["arguments"])}}));
    }
    return Json::object(
        {{"instructions", tools.empty() ? "" : server_instructions}, {"tools", tools}});
  }

  Host host_;
};

} // namespace
} // namespace wolf::mcp

WOLF_EXPORT_ADAPTER(wolf::mcp::McpAdapter)
