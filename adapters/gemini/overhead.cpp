#include "adapters/gemini/services.hpp"

#include "util/text/format.hpp"

namespace wolf::gemini {

namespace {

// Gemini adds an argument of its own to every tool.
Json declaration_of(const Json& tool) {
  const Json wait = Json::object(
      {{"type", "boolean"},
       {"description", "Set to true to wait for all previously requested tools in this turn to "
                       "complete before starting. Set to false (or omit) to run in parallel. Use "
                       "true when this tool depends on the output of previous tools."}});
  Json schema = tool["inputSchema"];
  schema.set("properties", schema["properties"].set("wait_for_previous", wait));
  return Json::object({{"name", "mcp_openwolf_" + tool["name"].string()},
                       {"description", tool["description"]},
                       {"parametersJsonSchema", schema}});
}

} // namespace

agent::Standing::Reply standing_text(const overhead::Wired& wired) {
  std::string instructions;
  for (const overhead::Block& block : wired.blocks) {
    instructions +=
        block.is_alone
            ? text::format("--- Context from: {0} ---\n{1}\n--- End of Context from: {0} ---\n",
                           block.path, block.text)
            : block.text;
  }
  std::string server;
  for (const Json& tool : wired.server.tools) {
    server += declaration_of(tool).dump();
  }
  if (!server.empty()) {
    server +=
        text::format("The following are instructions provided by the tool server 'openwolf':\n"
                     "---[start of server instructions]---\n{}\n---[end of server instructions]---",
                     wired.server.instructions);
  }
  return {.instructions = instructions, .mcp = server};
}

agent::Framing::Reply framing() {
  return {.note = "<hook_context></hook_context>",
          .refusal = "Tool execution blocked:",
          .file_call = R"(read_file{"file_path":""})",
          .range = R"(,"start_line":1,"end_line":1)",
          .shell_call = R"(run_shell_command{"command":""})"};
}

} // namespace wolf::gemini
