#include "adapters/gemini/services.hpp"

#include "adapters/common/agent/imports.hpp"
#include "adapters/common/overhead/wired.hpp"
#include "util/platform/files.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"

#include <openwolf/wiring.hpp>

#include <algorithm>

namespace wolf::gemini {
namespace {

constexpr int timeout_ms = 10'000;
constexpr std::string_view hook_name = "openwolf";
constexpr std::string_view tools = "^(read_file|grep_search|search_file_content|write_file|replace|"
                                   "run_shell_command|invoke_agent)$";

// Gemini runs a handler once if the project and the user both have it, by name and command.
Json settings_file(const std::string& folder, const Json& command) {
  const Json handler = Json::object(
      {{"type", "command"}, {"name", hook_name}, {"command", command}, {"timeout", timeout_ms}});
  return wire::hooks_file(folder + "/settings.json",
                          {{"SessionStart"},
                           {"BeforeAgent"},
                           {"BeforeTool", tools},
                           {"AfterTool", tools},
                           {"PreCompress", "manual"}, // "auto" fires before every request.
                           {"AfterAgent"},
                           {"SessionEnd"}},
                          handler);
}

// Without "trust": that would skip Gemini's question before each call.
Json server_entry(const std::string& folder, const Json& launch) {
  return wire::json_server({folder + "/settings.json"}, {"mcpServers", "openwolf"}, launch)
      .set("notice", "Gemini asks before it calls one of openwolf's tools, and leaves them out of "
                     "a headless run unless you have allowed them.");
}

Json project_instructions(const std::string& root) {
  const bool takes_claude = agent::imports(root, "GEMINI.md", "CLAUDE.md");
  if (agent::imports(root, "GEMINI.md", "AGENTS.md") ||
      (takes_claude && agent::imports(root, "CLAUDE.md", "AGENTS.md"))) {
    return agent::instructions_through("AGENTS.md", Json::array({"GEMINI.md"}));
  }
  return takes_claude ? agent::instructions_through("CLAUDE.md", Json::array({"GEMINI.md"}))
                      : wire::instructions({"GEMINI.md"});
}

Json hooks_config(const std::string& file) {
  try {
    return Json::parse(platform::read_file(file).value_or("{}"))["hooksConfig"];
  } catch (const Error&) {
    return {}; // The host names a settings file that does not parse.
  }
}

Json problems_in(const std::vector<std::string>& folders_strongest_first) {
  Json problems = Json::array();
  bool switch_is_set = false;
  for (const std::string& folder : folders_strongest_first) {
    const std::string file = folder + "/settings.json";
    const Json config = hooks_config(file);
    if (!switch_is_set && config["enabled"] == false) {
      problems.push(text::format(
          "{} sets hooksConfig.enabled to false, so no hook runs. Remove that setting.", file));
    }
    switch_is_set = switch_is_set || config.has("enabled");
    if (std::ranges::count(config["disabled"].strings(), hook_name) > 0) {
      problems.push(text::format(
          "{} lists openwolf in hooksConfig.disabled. Remove it from that list.", file));
    }
  }
  return problems;
}

} // namespace

Json wiring_for(const Json& request) {
  const std::string root = request["root"].string();
  const std::string moved = platform::environment("GEMINI_CLI_HOME");
  const std::string user = (moved.empty() ? request["home"].string() : moved) + "/.gemini";
  const bool global = request["scope"] == "global";
  const Json instructions =
      global ? wire::instructions({user + "/GEMINI.md"}) : project_instructions(root);
  const Json server = server_entry(global ? user : ".gemini", request["mcp"]);
  const bool has_extension = platform::is_folder(user + "/extensions/openwolf");
  if (request["brief"].boolean()) {
    return overhead::brief_wiring(instructions, server).set("by_plugin", has_extension);
  }
  const bool installed = platform::is_folder(user) || platform::is_on_path("gemini");
  if (global) {
    return Json::object(
        {{"detected", installed},
         {"by_plugin", has_extension},
         {"files", Json::array({settings_file(user, request["portable_command"]), instructions})},
         {"mcp", server},
         {"problems", problems_in({user})}});
  }
  return Json::object(
      {{"detected", installed || platform::is_folder(root + "/.gemini") ||
                        platform::is_file(root + "/GEMINI.md")},
       {"by_plugin", has_extension},
       {"files",
        Json::array({settings_file(".gemini", request["portable_command"]), instructions})},
       {"old",
        Json::array({wire::old_hooks(".gemini/settings.json"), wire::old_block("GEMINI.md")})},
       {"mcp", server},
       {"notices", Json::array({"Gemini loads a project's hooks only if you trust the folder and "
                                "start it in the root. For a start in a subfolder, run `openwolf "
                                "init --global`."})},
       {"problems", problems_in({root + "/.gemini", user})}});
}

} // namespace wolf::gemini
