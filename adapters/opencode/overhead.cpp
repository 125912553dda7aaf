#include "adapters/opencode/services.hpp"

#include "util/text/format.hpp"
#include "util/text/shown.hpp"

namespace wolf::opencode {

namespace {

Json declaration_of(const std::string& name, const Json& tool) {
  return Json::object(
      {{"type", "function"},
       {"function",
        Json::object({{"name", name},
                      {"description", tool["description"]},
                      {"parameters", tool["inputSchema"].set("additionalProperties", false)}})}});
}

// Version 2 lists a server's tools as functions for its `execute` tool.
std::string signature_of(const Json& tool) {
  constexpr size_t longest_description = 120;
  std::string arguments;
  for (const auto& [name, schema] : tool["inputSchema"]["properties"].members()) {
    arguments += text::format("  /** {} */\n  {}?: {},\n", schema["description"].view(), name,
                              schema.has("enum") ? schema["enum"].dump() : schema["type"].string());
  }
  return text::format("  - tools.openwolf.{}({{\n{}}}): Promise<unknown> // {}\n",
                      tool["name"].view(), arguments,
                      text::leading_part(tool["description"].view(), longest_description, 1));
}

} // namespace

agent::Standing::Reply standing_text(const overhead::Wired& wired, bool is_version_2) {
  std::string instructions;
  for (const overhead::Block& block : wired.blocks) {
    instructions += block.is_alone
                        ? text::format("Instructions from: {}\n{}\n", block.path, block.text)
                        : block.text;
  }
  std::string server;
  for (const Json& tool : wired.server.tools) {
    if (is_version_2) {
      server += signature_of(tool);
      continue;
    }
    server += declaration_of("openwolf_" + tool["name"].string(), tool).dump();
    if (tool["name"] == "openwolf_bug") {
      server += declaration_of("wolf-bug", tool).dump(); // Our plugin offers it once more.
    }
  }
  if (!server.empty()) {
    server += text::format("<mcp_instructions>\n  <server name=\"openwolf\">\n    {}\n  "
                           "</server>\n</mcp_instructions>",
                           wired.server.instructions);
  }
  return {.instructions = instructions, .mcp = server};
}

agent::Framing::Reply framing(const Host& host) {
  return {.file_call = text::format(R"(read{{"filePath":"{}/"}})", host.project_root()),
          .range = R"(,"offset":1,"limit":1)",
          .shell_call = R"(bash{"command":"","description":""})"};
}

} // namespace wolf::opencode
