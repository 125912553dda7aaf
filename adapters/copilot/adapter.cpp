#include "adapters/common/agent/payload.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/event_log.hpp"
#include "adapters/copilot/events.hpp"
#include "adapters/copilot/services.hpp"

#include <openwolf/adapter.hpp>

namespace wolf::copilot {
namespace {

class CopilotAdapter final : public Adapter {
public:
  explicit CopilotAdapter(Host host) : host_(host) {}

  // VS Code reads Copilot's hook files too, and only its payloads name their hook.
  Origin locate(const Call& call) override {
    if (call.payload.has("hook_event_name") || call.payload.has("hookEventName")) {
      agent::pass_over();
    }
    return {.session = session_of(call.payload), .cwd = call.payload["cwd"].string()};
  }

  std::vector<OwnedEvent> decode(const Call& call) override {
    std::vector<OwnedEvent> events;
    if (is_left_to_global_hook()) {
      return events;
    }
    if (!call.payload.has("toolName")) {
      events = moment_events(call.payload);
    } else if (std::optional<ToolCall> tool = tool_call(call.payload, host_)) {
      events.push_back(std::move(tool->event));
      filtered_ = std::move(tool->filtered);
      footer_ = std::move(tool->footer);
    }
    const std::string log = call.payload["transcriptPath"].string();
    for (OwnedEvent& event : events) {
      event.note_limit = note_limit;
      event.actor = call.payload["agentId"].string();
      event.transcript = log.empty() ? log_of(session_of(call.payload)) : log;
    }
    return events;
  }

  // Never "allow": that would skip the user's permission prompt.
  std::string encode(const Call& call, const Answer& answer) override {
    Json output = Json::object();
    if (!answer.denial.empty() && call.payload.has("stopReason")) {
      output.set("decision", "block").set("reason", answer.denial);
    } else if (!answer.denial.empty()) {
      output.set("permissionDecision", "deny").set("permissionDecisionReason", answer.denial);
    }
    if (!answer.notes.empty()) {
      output.set("additionalContext", answer.notes);
    }
    if (answer.replacement || filtered_) {
      const std::string result(answer.replacement ? *answer.replacement : *filtered_);
      output.set("modifiedResult",
                 Json::object({{"resultType", "success"}, {"textResultForLlm", result + footer_}}));
    }
    return output.empty() ? "" : output.dump() + "\n";
  }

  Json describe_wiring(const Json& request) override { return wiring_for(request); }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<agent::ReadTranscript>(name, arguments)) {
      return answer<agent::ReadTranscript>(transcript::event_log::read_transcript(*request));
    }
    if (const auto request = asked<agent::ListTranscripts>(name, arguments)) {
      return answer<agent::ListTranscripts>(list_transcripts(*request));
    }
    if (const auto request = asked<agent::RecentSessions>(name, arguments)) {
      return answer<agent::RecentSessions>(recent_sessions(*request));
    }
    if (const auto request = asked<steps::Read>(name, arguments)) {
      return answer<steps::Read>(read_steps(*request));
    }
    if (const auto request = asked<usage::Read>(name, arguments)) {
      return answer<usage::Read>(read_usage(*request));
    }
    if (const auto request = asked<context::Measure>(name, arguments)) {
      return answer<context::Measure>(measure_context(*request));
    }
    if (asked<agent::Standing>(name, arguments)) {
      return answer<agent::Standing>(standing_text(overhead::wired_for(*this, host_)));
    }
    if (asked<agent::Framing>(name, arguments)) {
      return answer<agent::Framing>(framing(host_));
    }
    if (asked<agent::LaunchCommand>(name, arguments)) {
      return answer<agent::LaunchCommand>({.command = {"copilot"}, .needs_wiring = true});
    }
    if (asked<agent::SkillsFolder>(name, arguments)) {
      return answer<agent::SkillsFolder>(transcript::shared_skills(user_folder()));
    }
    return Adapter::invoke(name, arguments);
  }

private:
  Host host_;
  std::optional<std::string> filtered_;
  std::string footer_;
};

} // namespace
} // namespace wolf::copilot

WOLF_EXPORT_ADAPTER(wolf::copilot::CopilotAdapter)
