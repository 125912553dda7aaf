#include "adapters/claude/launch.hpp"

#include "adapters/claude/wiring.hpp"

#include <algorithm>

namespace wolf::claude {

Json launch_command(const Json& request) {
  Json command = Json::array({"claude"});
  Json launch = Json::object();
  // --mcp-config takes every word up to the next option, which must not be the user's prompt.
  if (request["attach_mcp"].boolean()) {
    command.push(
        "--mcp-config=" +
        Json::object({{"mcpServers", Json::object({{"openwolf", request["mcp"]}})}}).dump());
  }
  if (request["attach_hooks"].boolean()) {
    Json hooks = Json::object();
    for (const Json& entry : wiring_for(request)["files"].at(0)["entries"].items()) {
      const std::string event = entry["at"].at(1).string();
      hooks.set(event, hooks[event].push(entry["value"]));
    }
    command.push("--settings").push(Json::object({{"hooks", hooks}}).dump());
    if (std::ranges::any_of(request["arguments"].strings(), [](const std::string& word) {
          return word.starts_with("--settings");
        })) {
      launch.set("notice", "your --settings replaces openwolf's, so no hook is attached; use "
                           "`openwolf init --global`");
    }
  }
  return launch.set("command", command);
}

// --safe-mode leaves out hooks, servers and instruction files and, unlike --bare, keeps the login.
Json model_command(const Json& request) {
  const std::string system = request["system"].string();
  Json command =
      Json::array({"claude", "-p", "--safe-mode", "--strict-mcp-config", "--disable-slash-commands",
                   "--tools", "", "--no-session-persistence", "--output-format", "json",
                   "--system-prompt", system.empty() ? "Answer in plain text." : system});
  if (!request["model"].view().empty()) {
    command.push("--model=" + request["model"].string());
  }
  return Json::object({{"command", command}});
}

Json model_answer(const Json& request) {
  Json result;
  try {
    result = Json::parse(request["output"].view());
  } catch (const Error&) {
    return Json::object({{"error", request["output"]}});
  }
  // With `verbose` in the user's settings it prints every message, and the result last.
  result = result.is_array() ? result.at(result.size() - 1) : result;
  // After a cut Claude Code asks the model to go on, and gives only the last part as the result.
  const bool cut_off = result["stop_reason"] == "max_tokens" || result["num_turns"].integer() > 1;
  return Json::object({{result["is_error"].boolean() ? "error" : "text", result["result"].view()},
                       {"cut_off", cut_off}});
}

} // namespace wolf::claude
