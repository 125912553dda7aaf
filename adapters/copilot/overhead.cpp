#include "adapters/copilot/services.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::copilot {

agent::Standing::Reply standing_text(const overhead::Wired& wired) {
  std::string instructions;
  for (const overhead::Block& block : wired.blocks) {
    const std::string file =
        text::format("<custom_instruction>\n{}\n\n</custom_instruction>\n", block.text);
    // It sends files that are alike once.
    instructions += !block.is_alone ? block.text : text::contains(instructions, file) ? "" : file;
  }
  std::string server;
  for (const Json& tool : wired.server.tools) {
    server += Json::object({{"name", "openwolf-" + tool["name"].string()},
                            {"description", tool["description"]},
                            {"parameters", tool["inputSchema"]}})
                  .dump();
  }
  return {.instructions = instructions, .mcp = server};
}

agent::Framing::Reply framing(const Host& host) {
  return {.note = R"(Tool "view" succeeded. Additional guidance from postToolUse hooks:)",
          .refusal = "Denied by preToolUse hook:",
          .file_call = text::format(R"(view{{"path":"{}/"}})", host.project_root()),
          .range = R"(,"view_range":[1,1])",
          .shell_call = R"(bash{"command":"","description":""})"};
}

} // namespace wolf::copilot
