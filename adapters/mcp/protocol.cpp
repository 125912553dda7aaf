#include "adapters/mcp/protocol.hpp"

#include "util/text/format.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace wolf::mcp {
namespace {

// The newest first. All but that one have the handshake.
constexpr std::array<std::string_view, 5> revisions = {"2026-07-28", "2025-11-25", "2025-06-18",
                                                       "2025-03-26", "2024-11-05"};
constexpr std::string_view revision_key = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view capabilities_key = "io.modelcontextprotocol/clientCapabilities";
constexpr std::string_view identity_key = "io.modelcontextprotocol/serverInfo";

enum class Code : int16_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  unsupported_revision = -32022
};

struct RpcError : Error {
  RpcError(Code cause, const std::string& message, Json details = {})
      : Error(message), code(cause), data(std::move(details)) {}

  Code code;
  Json data;
};

void require(bool holds, Code code, const std::string& message) {
  if (!holds) {
    throw RpcError(code, message);
  }
}

// MCP has no null id: an error that answers no known request has none.
Json failure(const Json& id, const RpcError& cause) {
  Json error = Json::object({{"code", static_cast<int>(cause.code)}, {"message", cause.what()}});
  if (!cause.data.is_null()) {
    error.set("data", cause.data);
  }
  Json reply = Json::object({{"jsonrpc", "2.0"}});
  if (!id.is_null()) {
    reply.set("id", id);
  }
  return reply.set("error", error);
}

Json parsed(std::string_view line) {
  try {
    return Json::parse(line);
  } catch (const Error&) {
    throw RpcError(Code::parse_error, "a message must be valid JSON, on one line");
  }
}

bool is_stateless(const Json& meta) {
  if (!meta.has(revision_key)) {
    return false;
  }
  const Json revision = meta[revision_key];
  require(revision.is_string(), Code::invalid_params, "the protocol version must be a string");
  if (std::ranges::count(revisions, revision.view()) == 0) {
    throw RpcError(
        Code::unsupported_revision, "unsupported protocol version",
        Json::object({{"requested", revision}, {"supported", Json::array_of(revisions)}}));
  }
  require(meta[capabilities_key].is_object(), Code::invalid_params,
          text::format("_meta lacks {}", capabilities_key));
  return true;
}

} // namespace

Protocol::Protocol(Toolbox toolbox, std::string_view version)
    : toolbox_(std::move(toolbox)),
      identity_(Json::object({{"name", "openwolf"}, {"version", version}})) {}

std::optional<Json> Protocol::answer(std::string_view line) const {
  Json id;
  try {
    const Json message = parsed(line);
    require(message.is_object(), Code::invalid_request, "a message must be one JSON object");
    if (!message.has("method") && (message.has("result") || message.has("error"))) {
      return std::nullopt;
    }
    id = message["id"].is_string() || message["id"].is_integer() ? message["id"] : Json();
    require(message["jsonrpc"] == "2.0" && message["method"].is_string(), Code::invalid_request,
            R"(a request needs "jsonrpc": "2.0" and a method)");
    if (!message.has("id")) {
      return std::nullopt;
    }
    require(!id.is_null(), Code::invalid_request, "an id must be a string or an integer");
    return Json::object({{"jsonrpc", "2.0"},
                         {"id", id},
                         {"result", result_of(message["method"].view(), message["params"])}});
  } catch (const RpcError& error) {
    return failure(id, error);
  } catch (const Error& error) {
    return failure(id, {Code::internal_error, error.what()});
  }
}

Json Protocol::result_of(std::string_view method, const Json& params) const {
  require(params.is_null() || params.is_object(), Code::invalid_params, "params must be an object");
  if (method == "initialize") {
    return initialize(params);
  }
  const bool stateless = is_stateless(params["_meta"]) || method == "server/discover";
  Json result = Json::object();
  if (method == "server/discover") {
    result = introduction().set("supportedVersions", Json::array_of(revisions));
  } else if (method == "tools/list") {
    result.set("tools", toolbox_.list());
  } else if (method == "tools/call") {
    result = call_tool(params);
  } else {
    require(method == "ping", Code::method_not_found,
            "there is no method " + text::shortened(method, 80));
  }
  if (stateless) {
    result.set("resultType", "complete").set("_meta", Json::object({{identity_key, identity_}}));
    if (method == "server/discover" || method == "tools/list") {
      // The answer depends on the project's config, which can change at any time.
      result.set("ttlMs", 0).set("cacheScope", "private");
    }
  }
  return result;
}

Json Protocol::introduction() const {
  Json result = Json::object({{"capabilities", Json::object({{"tools", Json::object()}})}});
  const std::string instructions = toolbox_.instructions();
  return instructions.empty() ? result : result.set("instructions", instructions);
}

Json Protocol::initialize(const Json& params) const {
  const auto known = std::span(revisions).subspan(1);
  const auto asked = std::ranges::find(known, params["protocolVersion"].view());
  return introduction()
      .set("protocolVersion", asked != known.end() ? *asked : known.front())
      .set("serverInfo", identity_);
}

Json Protocol::call_tool(const Json& params) const {
  const Json arguments = params["arguments"];
  require(params["name"].is_string() && (arguments.is_null() || arguments.is_object()),
          Code::invalid_params, "a call needs a tool's name, and its arguments as an object");
  const std::optional<Json> result = toolbox_.call(params["name"].view(), arguments);
  if (!result) {
    throw RpcError(Code::invalid_params,
                   text::format("there is no tool {}; its module or the mcp adapter may be "
                                "disabled, or the server read-only",
                                text::shortened(params["name"].view(), 80)));
  }
  return *result;
}

Json answer_to_oversized(size_t limit) {
  return failure({}, {Code::invalid_request,
                      text::format("a message may have {} at most", text::byte_size(limit))});
}

} // namespace wolf::mcp
