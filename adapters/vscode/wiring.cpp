#include "adapters/vscode/vscode.hpp"

#include "adapters/common/agent/global_hook.hpp"
#include "adapters/common/agent/imports.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

#include <openwolf/wiring.hpp>

namespace wolf::vscode {
namespace {

constexpr int timeout_seconds = 10;
constexpr const char* workspace_hooks = ".github/hooks/openwolf-vscode.json";

// VS Code reads every file in its hooks folders, and applies no matcher.
Json hooks_file(const std::string& path, const Json& request) {
  const Json handler = Json::object({{"type", "command"},
                                     {"command", agent::posix_command(request)},
                                     {"windows", agent::powershell_command(request)},
                                     {"timeout", timeout_seconds}});
  Json hooks;
  for (const char* name : {"SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse",
                           "SubagentStart", "PreCompact", "Stop"}) {
    hooks.set(name, Json::array({handler}));
  }
  return wire::own_file(path, Json::object({{"hooks", hooks}}).pretty() + "\n");
}

// The user's profile on Linux, on macOS or as a remote host: the first that exists.
std::string profile_in(const std::string& home) {
  for (const char* folder : {"Library/Application Support/Code", ".vscode-server/data"}) {
    if (!platform::is_folder(home + "/.config/Code/User") &&
        platform::is_folder(text::format("{}/{}/User", home, folder))) {
      return text::format("{}/{}/User", home, folder);
    }
  }
  return home + "/.config/Code/User";
}

} // namespace

Json wiring_for(const Json& request) {
  const std::string home = request["home"].string();
  const std::string profile = profile_in(home);
  const bool global = request["scope"] == "global";
  Json files = Json::array({hooks_file(
      global ? home + "/.copilot/hooks/openwolf-vscode.json" : workspace_hooks, request)});
  if (!global) {
    files.push(agent::instructions_once(request, ".github/copilot-instructions.md",
                                        {"AGENTS.md", "CLAUDE.md"})
                   .at(0));
  }
  // The editor alone is no sign that its agent is in use.
  return Json::object(
      {{"detected", platform::is_folder(profile + "/globalStorage/github.copilot-chat")},
       {"files", files},
       {"mcp", wire::json_server({(global ? profile : ".vscode") + "/mcp.json"},
                                 {"servers", "openwolf"}, request["mcp"].set("type", "stdio"))},
       {"notices", Json::array({"The vscode adapter is written from VS Code's documentation, and "
                                "has not been run against the real program."})}});
}

// The documentation lets a workspace's hooks take the place of the user's, so those stand back.
bool is_left_to_workspace_hook(const std::string& folder) {
  return agent::is_global_hook() && platform::is_file(platform::join_path(folder, workspace_hooks));
}

} // namespace wolf::vscode
