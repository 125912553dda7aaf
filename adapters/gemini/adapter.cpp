#include "adapters/common/agent/payload.hpp"
#include "adapters/common/agent/private_text.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/gemini/events.hpp"
#include "adapters/gemini/handover.hpp"
#include "adapters/gemini/services.hpp"
#include "util/text/format.hpp"

#include <openwolf/adapter.hpp>

namespace wolf::gemini {
namespace {

Json denial(std::string_view reason) {
  return Json::object({{"decision", "deny"}, {"reason", reason}});
}

class GeminiAdapter final : public Adapter {
public:
  explicit GeminiAdapter(Host host) : host_(host) {}

  Origin locate(const Call& call) override {
    return {.session = call.payload["session_id"].string(), .cwd = call.payload["cwd"].string()};
  }

  std::vector<OwnedEvent> decode(const Call& call) override {
    if (finish_hand_over(call.payload)) {
      return {};
    }
    std::vector<OwnedEvent> events = events_of(call.payload, host_);
    for (OwnedEvent& event : events) {
      // A subagent may not have `read_file`.
      hands_over_ = event.actor.empty() && can_hand_over(call.payload);
      event.can.replace |= hands_over_ && event.kind == EventKind::after_shell && event.can.note;
      // Only private text is worth showing a command's output as an error.
      if (event.kind == EventKind::after_shell && event.can.note && !event.can.replace) {
        const std::string folder = event.cwd.empty() ? call.payload["cwd"].string() : event.cwd;
        event.can.replace =
            agent::ask_privacy<privacy::FilterResult>(host_, {event.output, event.command, folder})
                .has_value();
      }
      is_read_ = event.kind == EventKind::after_read;
      has_failed_ = event.failed;
      output_ = event.can.replace ? event.output : "";
    }
    return events;
  }

  std::string encode(const Call& call, const Answer& answer) override {
    if (!answer.denial.empty()) {
      return agent::printed(denial(answer.denial), answer);
    }
    if (answer.replacement) {
      if (const Json handed = hands_over_ ? hand_over(call.payload, output_, answer) : Json();
          !handed.is_null()) {
        return agent::printed(handed, answer);
      }
      // A denial takes the place of a result too, and drops any context beside it.
      return agent::printed(denial(text::format("{}{}{}{}", notice(), *answer.replacement,
                                                answer.notes.empty() ? "" : "\n\n", answer.notes)),
                            answer);
    }
    const Json context = Json::object({{"additionalContext", answer.notes}});
    return agent::printed(answer.notes.empty() ? Json::object()
                                               : Json::object({{"hookSpecificOutput", context}}),
                          answer);
  }

  Json describe_wiring(const Json& request) override { return wiring_for(request); }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<agent::ReadTranscript>(name, arguments)) {
      return answer<agent::ReadTranscript>(read_transcript(*request));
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
    if (asked<agent::Standing>(name, arguments)) {
      return answer<agent::Standing>(standing_text(overhead::wired_for(*this, host_)));
    }
    if (asked<agent::Framing>(name, arguments)) {
      return answer<agent::Framing>(framing());
    }
    if (asked<agent::LaunchCommand>(name, arguments)) {
      // Attaching for one launch takes another home folder, and so the user's sign-in.
      return answer<agent::LaunchCommand>(
          {.command = {"gemini"}, .needs_wiring = true, .needs_root = true});
    }
    if (asked<agent::SkillsFolder>(name, arguments)) {
      return answer<agent::SkillsFolder>(
          transcript::shared_skills(transcript::agent_folder("GEMINI_CLI_HOME", ".") + "/.gemini"));
    }
    if (const auto request = asked<context::Settings>(name, arguments)) {
      return answer<context::Settings>(context_settings(*request));
    }
    if (const auto request = asked<context::Measure>(name, arguments)) {
      return answer<context::Measure>(measure_context(*request));
    }
    return Adapter::invoke(name, arguments);
  }

private:
  std::string_view notice() const {
    return is_read_      ? "[openwolf] The read worked. Use this filtered result:\n"
           : has_failed_ ? "[openwolf] The command ran and failed. Its filtered output:\n"
                         : "[openwolf] The call worked; do not repeat it. Its filtered result:\n";
  }

  Host host_;
  std::string output_; // Of the call, if it can be replaced.
  bool hands_over_ = false;
  bool is_read_ = false;
  bool has_failed_ = false;
};

} // namespace
} // namespace wolf::gemini

WOLF_EXPORT_ADAPTER(wolf::gemini::GeminiAdapter)
