#include "adapters/copilot/services.hpp"

#include "adapters/common/agent/global_hook.hpp"
#include "adapters/common/agent/imports.hpp"
#include "adapters/common/agent/switched_off.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/copilot/events.hpp"
#include "util/platform/files.hpp"
#include "util/text/strings.hpp"

#include <openwolf/wiring.hpp>

#include <algorithm>

namespace wolf::copilot {
namespace {

constexpr int timeout_seconds = 10;
constexpr const char* hooks_name = "/hooks/openwolf.json";
constexpr std::string_view hooked_tools =
    "view|create|edit|apply_patch|str_replace_editor|grep|rg|bash|powershell";

// Copilot reads every file in its hooks folders, so ours is a file of its own.
Json hooks_file(const std::string& folder, const Json& request) {
  const std::string late = text::replace_all(late_output_tools, " ", "|");
  Json hooks;
  for (const std::string_view name :
       {"sessionStart", "userPromptSubmitted", "preToolUse", "postToolUse", "postToolUseFailure",
        "subagentStart", "preCompact", "agentStop", "sessionEnd"}) {
    Json handler = Json::object({{"type", "command"}});
    if (text::contains(name, "ToolUse")) {
      handler.set("matcher", std::string(hooked_tools) + (name == "postToolUse" ? "|" + late
                                                          : name == "preToolUse"
                                                              ? "|write_bash|write_powershell"
                                                              : ""));
    }
    handler.set("bash", agent::posix_command(request))
        .set("powershell", agent::powershell_command(request))
        .set("timeoutSec", timeout_seconds);
    hooks.set(name, Json::array({handler}));
  }
  return wire::own_file(folder + hooks_name,
                        Json::object({{"version", 1}, {"hooks", hooks}}).pretty() + "\n");
}

// In a project it reads the file that Claude Code reads, so both share one entry.
Json server_entry(const Json& request) {
  const bool global = request["scope"] == "global";
  return wire::json_server({global ? user_folder() + "/mcp-config.json" : ".mcp.json"},
                           {"mcpServers", "openwolf"}, request["mcp"])
      .set("strict", true);
}

} // namespace

std::string user_folder() { return transcript::agent_folder("COPILOT_HOME", ".copilot"); }

Json wiring_for(const Json& request) {
  const std::string root = request["root"].string();
  const std::string user = user_folder();
  const bool global = request["scope"] == "global";
  const Json instructions =
      global ? Json::array({wire::instructions({user + "/copilot-instructions.md"})})
             : agent::instructions_once(request, ".github/copilot-instructions.md",
                                        {"AGENTS.md", "CLAUDE.md", "GEMINI.md"});
  if (request["brief"].boolean()) {
    return Json::object({{"files", instructions}, {"mcp", server_entry(request)}});
  }
  // `copilot` on PATH is no sign of it: other programs have that name. VS Code has hooks there too.
  const bool is_detected =
      std::ranges::any_of(platform::list_folder(user),
                          [](const auto& entry) { return entry.name != "hooks"; }) ||
      (platform::is_folder(user) && !platform::is_folder(user + "/hooks"));
  return Json::object(
      {{"detected", is_detected},
       {"files", Json::array({hooks_file(global ? user : ".github", request), instructions.at(0)})},
       {"mcp", server_entry(request)},
       {"notices", global ? Json::array()
                          : Json::array({"Copilot runs a project's hooks, also with -p, once you "
                                         "have trusted its folder."})},
       {"problems", agent::switched_off_in({root + "/.github/copilot/settings.local.json",
                                            root + "/.github/copilot/settings.json",
                                            user + "/settings.json"})}});
}

bool is_left_to_global_hook() { return agent::is_left_to_hook_in(user_folder() + hooks_name); }

} // namespace wolf::copilot
