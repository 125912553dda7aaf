#include "adapters/cursor/cursor.hpp"

#include "adapters/common/agent/global_hook.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/wiring.hpp>

namespace wolf::cursor {
namespace {

constexpr int timeout_seconds = 10;

// Cursor has one command for all systems, built like the host's `portable_command`. It is said to
// block a tool whose hook prints nothing, as ours does where openwolf is missing or has no say.
std::string command_for(const Json& request) {
  return text::format(
      R"(echo \' >/dev/null; {{ {}; }} | grep . || echo {{}}; exit 0 #' | Out-Null; {})",
      agent::posix_command(request), agent::powershell_command(request));
}

Json hooks_file(const std::string& folder, const Json& request) {
  Json entries = Json::array();
  for (const std::string_view hook :
       {"sessionStart", "beforeSubmitPrompt", "preToolUse", "postToolUse", "postToolUseFailure",
        "preCompact", "stop", "sessionEnd"}) {
    Json handler = Json::object({{"command", command_for(request)}, {"timeout", timeout_seconds}});
    if (text::contains(hook, "ToolUse")) {
      handler.set("matcher", "Read|Grep|Write|Delete|Shell");
    }
    entries.push(Json::object({{"at", Json::array({"hooks", hook})}, {"value", handler}}));
  }
  return Json::object({{"kind", "json"},
                       {"path", folder + "/hooks.json"},
                       {"entries", entries},
                       {"seed", Json::object({{"version", 1}})}});
}

} // namespace

Json wiring_for(const Json& request) {
  const std::string user = request["home"].string() + "/.cursor";
  const bool global = request["scope"] == "global";
  const std::string folder = global ? user : ".cursor";
  Json files = Json::array({hooks_file(folder, request)});
  // The user's own rules are in no file.
  if (!global) {
    files.push(wire::instructions({"AGENTS.md"}));
  }
  const std::string path = platform::join_path(request["root"].view(), folder + "/hooks.json");
  const std::string hooks = platform::is_file(path) ? platform::read_file(path).value_or("") : "";
  Json problems = Json::array();
  if (text::contains(hooks, "openwolf hook") && !text::contains(hooks, R"("version")")) {
    problems.push(
        text::format(R"({} has no "version", so Cursor may ignore it. Add "version": 1.)", path));
  }
  // A project's .cursor/ is no sign that this user has Cursor.
  return Json::object(
      {{"detected", platform::is_folder(user)},
       {"files", files},
       {"problems", problems},
       {"mcp",
        wire::json_server({folder + "/mcp.json"}, {"mcpServers", "openwolf"}, request["mcp"])},
       {"notices", Json::array({"The cursor adapter is written from Cursor's documentation, and "
                                "has not been run against the real program."})}});
}

bool is_left_to_global_hook() {
  return agent::is_left_to_hook_in(platform::home_folder() + "/.cursor/hooks.json");
}

} // namespace wolf::cursor
