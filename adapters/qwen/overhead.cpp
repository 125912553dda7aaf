#include "adapters/qwen/services.hpp"

#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

namespace wolf::qwen {

agent::Standing::Reply standing_text(const overhead::Wired& wired) {
  std::string instructions;
  for (const overhead::Block& block : wired.blocks) {
    instructions +=
        block.is_alone
            ? text::format("--- Context from: {0} ---\n{1}\n--- End of Context from: {0} ---\n",
                           platform::file_name_of(block.path), block.text)
            : block.text;
  }
  // A tool's schema stays unseen until the model looks it up.
  std::string server;
  for (const Json& tool : wired.server.tools) {
    server += text::format("- \"mcp__openwolf__{}\": {}\n", tool["name"].view(),
                           tool["description"].dump());
  }
  return {.instructions = instructions, .mcp = server + wired.server.instructions};
}

agent::Framing::Reply framing(const Host& host) {
  return {.replacement = std::string(replacement_notice),
          .file_call = text::format(R"(read_file{{"file_path":"{}/"}})", host.project_root()),
          .range = R"(,"offset":1,"limit":1)",
          .shell_call = R"(run_shell_command{"command":""})"};
}

} // namespace wolf::qwen
