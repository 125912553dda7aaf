#include "adapters/common/agent/private_text.hpp"
#include "adapters/cursor/cursor.hpp"
#include "contracts/recent_sessions.hpp"

#include <openwolf/adapter.hpp>

namespace wolf::cursor {
namespace {

class CursorAdapter final : public Adapter {
public:
  explicit CursorAdapter(Host host) : host_(host) {}

  Origin locate(const Call& call) override {
    return {.session = call.payload["conversation_id"].string(),
            .cwd = folder_of(call.payload),
            .launch_folder = call.payload["workspace_roots"].at(0).string()};
  }

  std::vector<OwnedEvent> decode(const Call& call) override {
    std::vector<OwnedEvent> events =
        is_left_to_global_hook() ? std::vector<OwnedEvent>() : events_of(call.payload);
    if (!events.empty()) {
      objection_ =
          agent::objection_to(host_, events.back(), call.payload["tool_input"]["glob"].view());
    }
    return events;
  }

  // Never "allow": that might skip the user's permission prompt.
  std::string encode(const Call& call, const Answer& answer) override {
    const Json hook = call.payload["hook_event_name"];
    const std::string_view denial = answer.denial.empty() ? objection_ : answer.denial;
    Json output = Json::object();
    if (hook == "beforeSubmitPrompt") {
      output.set("continue", denial.empty());
    }
    if (!denial.empty()) {
      output.set(hook == "stop" ? "followup_message" : "user_message", denial);
    }
    if (!denial.empty() && hook == "preToolUse") {
      output.set("permission", "deny").set("agent_message", denial);
    }
    if (!answer.notes.empty()) {
      output.set("additional_context", answer.notes);
    }
    return output.dump() + "\n";
  }

  Json describe_wiring(const Json& request) override { return wiring_for(request); }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (asked<agent::RecentSessions>(name, arguments)) {
      return answer<agent::RecentSessions>({}); // So `status` says that no version was ever run.
    }
    return Adapter::invoke(name, arguments);
  }

private:
  Host host_;
  std::string objection_;
};

} // namespace
} // namespace wolf::cursor

WOLF_EXPORT_ADAPTER(wolf::cursor::CursorAdapter)
