#include "adapters/claude/services.hpp"

#include "util/text/format.hpp"

namespace wolf::claude {

agent::Standing::Reply standing_text(const overhead::Wired& wired, std::string_view subagent_type) {
  std::string instructions;
  // Its two read-only subagents get no CLAUDE.md, and nobody gets the comments in it.
  if (subagent_type != "Explore" && subagent_type != "Plan") {
    for (const overhead::Block& block : wired.blocks) {
      instructions += block.body;
      if (block.is_alone) {
        instructions += text::format(
            "Contents of {} (project instructions, checked into the codebase):\n", block.path);
      }
    }
    if (!wired.blocks.empty() && wired.blocks.front().is_alone) {
      instructions += "<system-reminder>\nCodebase and user instructions are shown below. Be sure "
                      "to adhere to these instructions. IMPORTANT: These instructions OVERRIDE any "
                      "default behavior and you MUST follow them exactly as written.\n\n"
                      "</system-reminder>";
    }
  }
  std::string server;
  for (const Json& tool : wired.server.tools) {
    server += text::format("mcp__openwolf__{}\n", tool["name"].view());
  }
  if (subagent_type.empty() && !wired.server.instructions.empty()) {
    server += "# MCP Server Instructions\n\nThe following MCP servers have provided instructions "
              "for how to use their tools and resources:\n\n## openwolf\n" +
              wired.server.instructions;
  }
  return {.instructions = instructions, .mcp = server};
}

agent::Framing::Reply framing(const Host& host) {
  return {.note = "PreToolUse:Read hook additional context:",
          .refusal = "PreToolUse:Read hook error:",
          .file_call = text::format(R"(Read{{"file_path":"{}/"}})", host.project_root()),
          .range = R"(,"offset":1,"limit":1)",
          .shell_call = R"(Bash{"command":"","description":""})"};
}

} // namespace wolf::claude
