#include "adapters/common/transcript/recent.hpp"
#include "adapters/codex/script.hpp"
#include "adapters/codex/services.hpp"

namespace wolf::codex {
namespace {

constexpr std::string_view tested_version = "0.177.3";
constexpr std::string_view known_tools =
    "apply_patch clock__curr_time close_agent create_goal curr_time exec exec_command "
    "followup_task get_goal image_gen__imagegen imagegen interrupt_agent list_agent_models "
    "list_agents list_mcp_resource_templates list_mcp_resources read_mcp_resource "
    "request_permissions request_user_input request_user_input_async resume_agent send_input "
    "send_message send_message_to_user_async shell shell_command sleep spawn_agent tool_search "
    "update_goal update_plan view_image wait wait_agent web__run web_search write_stdin";

transcript::Sighting sighting_in(const Json& record, const std::string& /*path*/) {
  const Json payload = record["payload"];
  const std::string_view type = payload["type"].view();
  if (record["type"] == "session_meta") {
    return {.folder = payload["cwd"].string(), .version = payload["cli_version"].string()};
  }
  const bool is_call = type == "function_call" || type == "custom_tool_call";
  transcript::Sighting seen{.is_prompt =
                                type == "user_message" || payload["item"]["type"] == "UserMessage",
                            .is_reply = is_call || payload["role"] == "assistant"};
  if (is_call && !payload["namespace"].view().starts_with("mcp__")) {
    seen.tools = payload["name"] == "exec" ? tools_called_by(payload["input"].view())
                                           : std::vector{payload["name"].string()};
    std::erase_if(seen.tools, [](const std::string& tool) { return tool.starts_with("mcp__"); });
  }
  return seen;
}

} // namespace

agent::RecentSessions::Reply recent_sessions(const agent::RecentSessions::Request& request) {
  return {.tested_version = std::string(tested_version),
          .installed_version = transcript::npm_version("codex", "@openai/codex"),
          .sessions = transcript::recent_sessions(list_transcripts({.root = request.root}),
                                                  known_tools, sighting_in)};
}

} // namespace wolf::codex
