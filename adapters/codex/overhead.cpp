#include "adapters/codex/services.hpp"

#include "util/text/format.hpp"

namespace wolf::codex {

agent::Standing::Reply standing_text(const overhead::Wired& wired) {
  std::string instructions;
  for (const overhead::Block& block : wired.blocks) {
    instructions +=
        block.is_alone
            ? text::format(
                  "# AGENTS.md instructions for {}\n\n<INSTRUCTIONS>\n{}\n\n</INSTRUCTIONS>",
                  block.path.substr(0, block.path.rfind('/')), block.text)
            : block.text;
  }
  // The tools stay unseen until the model looks the server up.
  return {.instructions = instructions,
          .mcp = wired.server.tools.empty() ? "" : "- mcp__openwolf: " + wired.server.instructions};
}

agent::Framing::Reply framing() {
  return {.refusal = "Script error:\nCommand blocked by PreToolUse hook:",
          .file_call = "apply_patch*** Begin Patch\n*** Update File: \n*** End Patch",
          .shell_call = R"(exec_command{"cmd":""})"};
}

} // namespace wolf::codex
