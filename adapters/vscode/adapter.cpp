#include "adapters/common/agent/payload.hpp"
#include "adapters/common/agent/private_text.hpp"
#include "adapters/common/transcript/event_log.hpp"
#include "adapters/vscode/vscode.hpp"
#include "contracts/recent_sessions.hpp"
#include "util/platform/process.hpp"

#include <openwolf/adapter.hpp>

namespace wolf::vscode {
namespace {

// A payload need not name it, but the hook is started there.
std::string workspace_of(const Json& payload) {
  return payload["cwd"].view().empty() ? platform::current_folder() : payload["cwd"].string();
}

class VsCodeAdapter final : public Adapter {
public:
  explicit VsCodeAdapter(Host host) : host_(host) {}

  Origin locate(const Call& call) override {
    if (is_from_copilot_cli(call.payload)) {
      agent::pass_over();
    }
    return {.session = with_usual_names(call.payload)["session_id"].string(),
            .cwd = workspace_of(call.payload)};
  }

  std::vector<OwnedEvent> decode(const Call& call) override {
    const std::string workspace = workspace_of(call.payload);
    if (is_left_to_workspace_hook(workspace)) {
      return {};
    }
    std::vector<OwnedEvent> events = events_of(with_usual_names(call.payload));
    for (OwnedEvent& event : events) {
      event.cwd = workspace;
      objection_ =
          agent::objection_to(host_, event, call.payload["tool_input"]["includePattern"].view());
    }
    return events;
  }

  // Never "allow": that would skip the user's permission prompt.
  std::string encode(const Call& call, const Answer& answer) override {
    const Json hook = with_usual_names(call.payload)["hook_event_name"];
    if (!answer.denial.empty() && hook == "Stop") {
      const Json block =
          Json::object({{"hookEventName", hook}, {"decision", "block"}, {"reason", answer.denial}});
      return agent::printed(Json::object({{"hookSpecificOutput", block}}), answer);
    }
    return agent::printed_for(hook, answer.denial.empty() ? objection_ : answer.denial, answer);
  }

  Json describe_wiring(const Json& request) override { return wiring_for(request); }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<agent::ReadTranscript>(name, arguments)) {
      return answer<agent::ReadTranscript>(transcript::event_log::read_transcript(*request));
    }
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
} // namespace wolf::vscode

WOLF_EXPORT_ADAPTER(wolf::vscode::VsCodeAdapter)
