#include "adapters/qwen/services.hpp"

#include "adapters/common/agent/imports.hpp"
#include "adapters/common/agent/switched_off.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "util/platform/files.hpp"
#include "util/platform/process.hpp"

#include <openwolf/wiring.hpp>

namespace wolf::qwen {
namespace {

// Older versions read only milliseconds, and newer ones take any value from 1000 for them.
constexpr int timeout_ms = 10'000;
constexpr std::string_view hooked_tools =
    "^(read_file|grep_search|write_file|edit|notebook_edit|run_shell_command|monitor)$";

// Qwen rewrites a settings file that does not give its version.
Json seeded(Json file) { return file.set("seed", Json::object({{"$version", 4}})); }

// Qwen runs a handler once if the project and the user both have it, by name and command.
Json settings_file(const std::string& path, const Json& command) {
  const Json handler = Json::object(
      {{"type", "command"}, {"name", "openwolf"}, {"command", command}, {"timeout", timeout_ms}});
  return seeded(wire::hooks_file(path,
                                 {{"SessionStart"},
                                  {"UserPromptSubmit"},
                                  {"PreToolUse", hooked_tools},
                                  {"PostToolUse", hooked_tools},
                                  {"PostToolUseFailure", hooked_tools},
                                  {"SubagentStart"},
                                  {"PreCompact"},
                                  {"Stop"},
                                  {"SessionEnd"}},
                                 handler));
}

} // namespace

std::string user_folder() { return transcript::agent_folder("QWEN_HOME", ".qwen"); }

Json wiring_for(const Json& request) {
  const std::string project = request["root"].string() + "/.qwen";
  const std::string user = user_folder();
  const bool global = request["scope"] == "global";
  const std::string settings = (global ? user : ".qwen") + "/settings.json";
  const Json instructions = global ? Json::array({wire::instructions({user + "/QWEN.md"})})
                                   : agent::instructions_once(request, "QWEN.md", {"AGENTS.md"});
  const Json server =
      seeded(wire::json_server({settings}, {"mcpServers", "openwolf"}, request["mcp"]));
  if (request["brief"].boolean()) {
    return Json::object({{"files", instructions}, {"mcp", server}});
  }
  return Json::object(
      {{"detected", (!global && platform::is_folder(project)) || platform::is_folder(user) ||
                        platform::is_on_path("qwen")},
       {"files",
        Json::array({settings_file(settings, request["portable_command"]), instructions.at(0)})},
       {"mcp", server},
       {"notices", global ? Json::array()
                          : Json::array({"Qwen loads a project's hooks only if you start it in the "
                                         "root. For a start in a subfolder, run `openwolf init "
                                         "--global`."})},
       {"problems",
        agent::switched_off_in({project + "/settings.json", user + "/settings.json"})}});
}

} // namespace wolf::qwen
