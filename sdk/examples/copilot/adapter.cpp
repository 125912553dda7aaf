#include "events.hpp"

#include <cstdlib>
#include <unistd.h>

namespace copilot {
namespace {

using wolf::Json;

constexpr int timeout_seconds = 10;

std::string hooks_file(const Json& command) {
  const Json handler =
      Json::object({{"type", "command"}, {"bash", command}, {"timeoutSec", timeout_seconds}});
  Json hooks;
  for (const char* name : {"sessionStart", "userPromptSubmitted", "preToolUse", "postToolUse",
                           "postToolUseFailure", "agentStop", "sessionEnd"}) {
    hooks.set(name, Json::array({handler}));
  }
  return Json::object({{"version", 1}, {"hooks", hooks}}).pretty() + "\n";
}

class CopilotAdapter final : public wolf::Adapter {
public:
  // A subagent has a session id of its own, but its work belongs to the session that started it.
  wolf::Origin locate(const wolf::Call& call) override {
    const char* session = call.payload.has("parentAgentId") ? "parentAgentId" : "sessionId";
    return {.session = call.payload[session].string(), .cwd = call.payload["cwd"].string()};
  }

  std::vector<wolf::OwnedEvent> decode(const wolf::Call& call) override {
    const std::optional<wolf::OwnedEvent> event = event_of(call.payload);
    return event ? std::vector{*event} : std::vector<wolf::OwnedEvent>();
  }

  // Never "allow": that would skip the user's permission prompt.
  std::string encode(const wolf::Call& /*call*/, const wolf::Answer& answer) override {
    Json output = Json::object();
    if (!answer.denial.empty()) {
      output.set("permissionDecision", "deny").set("permissionDecisionReason", answer.denial);
    }
    if (!answer.notes.empty()) {
      output.set("additionalContext", answer.notes);
    }
    return output.empty() ? "" : output.dump() + "\n";
  }

  // Copilot reads every file in its hooks folders, so ours can be a file of its own.
  Json describe_wiring(const Json& request) override {
    const char* moved = std::getenv("COPILOT_HOME");
    const std::string own_folder =
        moved != nullptr && *moved != '\0' ? moved : request["home"].string() + "/.copilot";
    const std::string folder = request["scope"] == "global" ? own_folder : ".github";
    return Json::object(
        {{"detected", access(own_folder.c_str(), F_OK) == 0},
         {"files", Json::array({wolf::wire::own_file(folder + "/hooks/openwolf.json",
                                                     hooks_file(request["command"])),
                                wolf::wire::instructions({folder + "/copilot-instructions.md"})})},
         {"notices", Json::array({"Copilot runs a project's hooks once you trust its folder."})}});
  }
};

} // namespace
} // namespace copilot

WOLF_EXPORT_ADAPTER(copilot::CopilotAdapter)
