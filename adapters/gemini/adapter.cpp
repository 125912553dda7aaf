#include "adapters/gemini/conversations.hpp"
#include "adapters/gemini/events.hpp"
#include "adapters/gemini/overhead.hpp"
#include "adapters/gemini/usage.hpp"
#include "adapters/gemini/wiring.hpp"
#include "lib/text/format.hpp"
#include "lib/transcript/conversation.hpp"
#include "lib/transcript/skills.hpp"

#include <openwolf/adapter.hpp>

namespace wolf::gemini {
namespace {

std::string denial(std::string_view reason) {
  return Json::object({{"decision", "deny"}, {"reason", reason}}).dump() + "\n";
}

class GeminiAdapter final : public Adapter {
public:
  explicit GeminiAdapter(Host host) : host_(host) {}

  Origin locate(const Call& call) override {
    return {.session = call.payload["session_id"].string(), .cwd = call.payload["cwd"].string()};
  }

  std::vector<OwnedEvent> decode(const Call& call) override {
    return events_of(call.payload, host_.session());
  }

  std::string encode(const Call& /*call*/, const Answer& answer) override {
    if (!answer.denial.empty()) {
      return denial(answer.denial);
    }
    // Only a denial takes the place of a result, and it drops any context beside it.
    if (answer.replacement) {
      return denial(text::format("{}{}{}{}", replacement_notice, *answer.replacement,
                                 answer.notes.empty() ? "" : "\n\n", answer.notes));
    }
    const Json context = Json::object({{"additionalContext", answer.notes}});
    return answer.notes.empty() ? ""
                                : Json::object({{"hookSpecificOutput", context}}).dump() + "\n";
  }

  Json describe_wiring(const Json& request) override { return wiring_for(request); }

  Result invoke(std::string_view name, const Json& request) override {
    if (name == "transcript.read") {
      return {read_transcript(request)};
    }
    if (name == "transcript.list") {
      return {list_transcripts(request)};
    }
    if (name == "usage.read") {
      return {read_usage(request)};
    }
    if (name == "context.standing") {
      return {standing_text(overhead::wired_for(*this, host_))};
    }
    if (name == "context.framing") {
      return {framing(host_)};
    }
    if (name == "launch.command") {
      // Attaching for one launch takes another home folder, and so the user's sign-in.
      return {Json::object({{"command", Json::array({"gemini"})}, {"needs_wiring", true}})};
    }
    if (name == "skills.folder") {
      return {
          transcript::shared_skills(transcript::agent_folder("GEMINI_CLI_HOME", ".") + "/.gemini")};
    }
    return Adapter::invoke(name, request);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::gemini

WOLF_EXPORT_ADAPTER(wolf::gemini::GeminiAdapter)
