#include "adapters/common/transcript/recent.hpp"
#include "adapters/claude/prompts.hpp"
#include "adapters/claude/services.hpp"
#include "adapters/common/transcript/conversation.hpp"

namespace wolf::claude {
namespace {

constexpr std::string_view tested_version = "2.1.358";
constexpr std::string_view known_tools =
    "Agent Artifact AskUserQuestion Bash BashOutput CronCreate CronDelete CronList Edit "
    "EnterPlanMode EnterWorktree ExitPlanMode ExitWorktree Glob Grep KillShell LS LSP ListAgents "
    "ListMcpResourcesTool Monitor MultiEdit NotebookEdit NotebookRead OfferChromeSetup PowerShell "
    "Projects ProposeGoal ProposeSkills PushNotification Read ReadMcpResourceDirTool "
    "ReadMcpResourceTool ReadNotifications RefreshMcpTools RemoteTrigger ReportFindings "
    "ScheduleWakeup SendMessage ShowOnboardingRolePicker Skill SlashCommand StructuredOutput Task "
    "TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TeamCreate TeamDelete TodoWrite "
    "ToolSearch WebFetch WebSearch Workflow Write";

transcript::Sighting sighting_in(const Json& record, const std::string& /*path*/) {
  const Json message = record["message"];
  transcript::Sighting seen{.folder = record["cwd"].string(),
                            .version = record["version"].string(),
                            .is_reply =
                                record["type"] == "assistant" && message["model"] != "<synthetic>"};
  if (record["type"] == "user" && !record.has("toolUseResult") && !record["isMeta"].boolean() &&
      !record["isCompactSummary"].boolean() && !record["isSidechain"].boolean()) {
    for (const std::string& part : transcript::texts_in(message["content"])) {
      seen.is_prompt = seen.is_prompt || !read_prompt(part).typed.empty();
    }
  }
  for (const Json& block : message["content"].items()) {
    if (block["type"] == "tool_use" && !block["name"].view().starts_with("mcp__")) {
      seen.tools.push_back(block["name"].string());
    }
  }
  return seen;
}

} // namespace

agent::RecentSessions::Reply recent_sessions(const agent::RecentSessions::Request& request) {
  return {.tested_version = std::string(tested_version),
          .installed_version = transcript::npm_version("claude", "@anthropic-ai/claude-code"),
          .sessions = transcript::recent_sessions(list_transcripts({.root = request.root}),
                                                  known_tools, sighting_in)};
}

} // namespace wolf::claude
