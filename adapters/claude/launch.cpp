#include "adapters/claude/services.hpp"

#include <algorithm>

namespace wolf::claude {

agent::LaunchCommand::Reply launch_command(const agent::LaunchCommand::Request& request) {
  agent::LaunchCommand::Reply launch{.command = {"claude"}};
  // --mcp-config takes every word up to the next option, which must not be the user's prompt.
  if (request.attach_mcp) {
    launch.command.push_back(
        "--mcp-config=" +
        Json::object({{"mcpServers", Json::object({{"openwolf", request.mcp}})}}).dump());
  }
  if (request.attach_hooks) {
    Json hooks = Json::object();
    for (const Json& entry : wiring_for(to_wire(request))["files"].at(0)["entries"].items()) {
      const std::string event = entry["at"].at(1).string();
      hooks.set(event, hooks[event].push(entry["value"]));
    }
    launch.command.insert(launch.command.end(),
                          {"--settings", Json::object({{"hooks", hooks}}).dump()});
    if (std::ranges::any_of(request.arguments, [](const std::string& word) {
          return word.starts_with("--settings");
        })) {
      launch.notice = "your --settings replaces openwolf's, so no hook is attached; use `openwolf "
                      "init --global`";
    }
  }
  return launch;
}

// --safe-mode leaves out hooks, servers and instruction files and, unlike --bare, keeps the login.
agent::ModelCommand::Reply model_command(const agent::ModelCommand::Request& request) {
  std::vector<std::string> command = {"claude",
                                      "-p",
                                      "--safe-mode",
                                      "--strict-mcp-config",
                                      "--disable-slash-commands",
                                      "--tools",
                                      "",
                                      "--no-session-persistence",
                                      "--output-format",
                                      "json",
                                      "--system-prompt",
                                      request.system.empty() ? "Answer in plain text."
                                                             : request.system};
  if (!request.model.empty()) {
    command.push_back("--model=" + request.model);
  }
  return {.command = command, .cheap_model = "haiku"};
}

agent::ModelAnswer::Reply model_answer(const agent::ModelAnswer::Request& request) {
  Json result;
  try {
    result = Json::parse(request.output);
  } catch (const Error&) {
    return {.error = request.output};
  }
  // With `verbose` in the user's settings it prints every message, and the result last.
  result = result.is_array() ? result.at(result.size() - 1) : result;
  // After a cut Claude Code asks the model to go on, and gives only the last part as the result.
  const bool cut_off = result["stop_reason"] == "max_tokens" ||
                       result["stop_reason"] == "refusal" || result["num_turns"].integer() > 1;
  if (result["is_error"].boolean()) {
    return {.error = result["result"].string(), .cut_off = cut_off};
  }
  return {.text = result["result"].string(), .cut_off = cut_off};
}

} // namespace wolf::claude
