#include "adapters/common/agent/adapter.hpp"
#include "adapters/common/agent/private_text.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/skills.hpp"
#include "adapters/gemini/conversations.hpp"
#include "adapters/gemini/events.hpp"
#include "adapters/gemini/overhead.hpp"
#include "adapters/gemini/usage.hpp"
#include "adapters/gemini/wiring.hpp"
#include "util/text/format.hpp"

namespace wolf::gemini {
namespace {

Json denial(std::string_view reason) {
  return Json::object({{"decision", "deny"}, {"reason", reason}});
}

class GeminiAdapter final : public agent::FullAdapter {
public:
  explicit GeminiAdapter(Host host) : host_(host) {}

  Origin locate(const Call& call) override {
    return {.session = call.payload["session_id"].string(), .cwd = call.payload["cwd"].string()};
  }

  std::vector<OwnedEvent> decode(const Call& call) override {
    std::vector<OwnedEvent> events = events_of(call.payload, host_.session());
    for (OwnedEvent& event : events) {
      // Only private text is worth showing a command's output as an error.
      if (event.kind == EventKind::after_shell && event.can.note && !event.can.replace) {
        const std::string_view folder = event.cwd.empty() ? call.payload["cwd"].view() : event.cwd;
        event.can.replace =
            agent::without_private_text(host_, event.output, event.command, folder).has_value();
      }
      is_read_ = event.kind == EventKind::after_read;
      has_failed_ = event.failed;
    }
    return events;
  }

  std::string encode(const Call& /*call*/, const Answer& answer) override {
    if (!answer.denial.empty()) {
      return agent::printed(denial(answer.denial), answer);
    }
    // Only a denial takes the place of a result, and it drops any context beside it.
    if (answer.replacement) {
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

private:
  std::string_view notice() const {
    return is_read_      ? replacement_notice
           : has_failed_ ? "[openwolf] The command ran and failed. Its filtered output:\n"
                         : "[openwolf] The call worked; do not repeat it. Its filtered result:\n";
  }

  agent::ReadTranscript::Reply
  transcript_read(const agent::ReadTranscript::Request& request) override {
    return read_transcript(request);
  }

  agent::ListTranscripts::Reply
  transcript_list(const agent::ListTranscripts::Request& request) override {
    return list_transcripts(request);
  }

  usage::Read::Reply usage_read(const usage::Read::Request& request) override {
    return read_usage(request);
  }

  agent::Standing::Reply context_standing() override {
    return standing_text(overhead::wired_for(*this, host_));
  }

  agent::Framing::Reply context_framing() override { return framing(host_); }

  agent::LaunchCommand::Reply
  launch_command(const agent::LaunchCommand::Request& /*request*/) override {
    // Attaching for one launch takes another home folder, and so the user's sign-in.
    return {.command = {"gemini"}, .needs_wiring = true, .needs_root = true};
  }

  agent::SkillsFolder::Reply skills_folder() override {
    return transcript::shared_skills(transcript::agent_folder("GEMINI_CLI_HOME", ".") + "/.gemini");
  }

  Host host_;
  bool is_read_ = false;
  bool has_failed_ = false;
};

} // namespace
} // namespace wolf::gemini

WOLF_EXPORT_ADAPTER(wolf::gemini::GeminiAdapter)
