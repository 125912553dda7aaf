#include "adapters/mcp/commands.hpp"
#include "adapters/mcp/toolbox.hpp"
#include "contracts/host.hpp"
#include "contracts/mcp.hpp"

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
    if (asked<Offer>(name, arguments)) {
      return answer<Offer>(offer());
    }
    if (name == "mcp bundle") {
      return write_bundle(host_, arguments["out"].string());
    }
    if (!answer_one_call(host_)) {
      serve(host_, arguments);
    }
    return {};
  }

private:
  Offer::Reply offer() const {
    std::vector<Json> tools;
    for (const Json& tool : call<host::Tools>(host_)) {
      tools.push_back(Json::object({{"name", tool["name"]},
                                    {"description", tool["description"]},
                                    {"inputSchema", input_schema(tool["arguments"])}}));
    }
    return {.instructions = std::string(tools.empty() ? "" : server_instructions), .tools = tools};
  }

  Host host_;
};

} // namespace
} // namespace wolf::mcp

WOLF_EXPORT_ADAPTER(wolf::mcp::McpAdapter)
