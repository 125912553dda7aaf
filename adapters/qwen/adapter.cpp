#include "adapters/common/agent/payload.hpp"
#include "adapters/qwen/events.hpp"
#include "adapters/qwen/services.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"

#include <openwolf/adapter.hpp>

namespace wolf::qwen {
namespace {

class QwenAdapter final : public Adapter {
public:
  explicit QwenAdapter(Host host) : host_(host) {}

  Origin locate(const Call& call) override {
    return {.session = call.payload["session_id"].string(), .cwd = call.payload["cwd"].string()};
  }

  std::vector<OwnedEvent> decode(const Call& call) override {
    std::optional<OwnedEvent> event = event_of(call.payload);
    if (!event) {
      return {};
    }
    secrecy_ = secrecy_for(host_, call.payload, *event);
    has_failed_ = event->failed;
    return {std::move(*event)};
  }

  // Never "allow": that would skip the user's permission prompt.
  std::string encode(const Call& call, const Answer& answer) override {
    const Json hook = call.payload["hook_event_name"];
    if (!answer.denial.empty() && hook != "PreToolUse") {
      return agent::printed(Json::object({{"decision", "block"}, {"reason", answer.denial}}),
                            answer);
    }
    // Only a stop takes the place of a result. The turn goes on, but context beside it is dropped.
    if (answer.replacement || secrecy_.result) {
      const std::string result =
          text::format("{}{}{}{}",
                       has_failed_ ? "[openwolf] The command ran and failed. Its filtered output:\n"
                                   : replacement_notice,
                       answer.replacement ? *answer.replacement : *secrecy_.result,
                       answer.notes.empty() ? "" : "\n\n", answer.notes);
      return agent::printed(Json::object({{"continue", false}, {"stopReason", result}}), answer);
    }
    return agent::printed_for(hook, answer.denial.empty() ? secrecy_.denial : answer.denial,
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
      return answer<agent::LaunchCommand>(
          {.command = {"qwen"}, .needs_wiring = true, .needs_root = true});
    }
    if (asked<agent::SkillsFolder>(name, arguments)) {
      return answer<agent::SkillsFolder>({.folder = platform::is_folder(user_folder())
                                                        ? std::optional(user_folder() + "/skills")
                                                        : std::nullopt});
    }
    return Adapter::invoke(name, arguments);
  }

private:
  Host host_;
  Secrecy secrecy_;
  bool has_failed_ = false;
};

} // namespace
} // namespace wolf::qwen

WOLF_EXPORT_ADAPTER(wolf::qwen::QwenAdapter)
