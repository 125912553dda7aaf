#include "adapters/opencode/services.hpp"

#include "util/text/format.hpp"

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

} // namespace

agent::Standing::Reply standing_text(const overhead::Wired& wired) {
  std::string instructions;
  for (const overhead::Block& block : wired.blocks) {
    instructions += block.is_alone
                        ? text::format("Instructions from: {}\n{}\n", block.path, block.text)
                        : block.text;
  }
  std::string server;
  for (const Json& tool : wired.server.tools) {
    server += declaration_of("openwolf_" + tool["name"].string(), tool).dump();
    if (tool["name"] == "openwolf_bug") {
      server += declaration_of("wolf-bug", tool).dump(); // openwolf.js offers it once more.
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
