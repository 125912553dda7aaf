#include "adapters/codex/conversations.hpp"
#include "adapters/codex/events.hpp"
#include "adapters/codex/overhead.hpp"
#include "adapters/codex/usage.hpp"
#include "adapters/codex/wiring.hpp"
#include "lib/transcript/conversation.hpp"
#include "lib/transcript/skills.hpp"

#include <openwolf/adapter.hpp>

namespace wolf::codex {
namespace {

class CodexAdapter final : public Adapter {
public:
  explicit CodexAdapter(Host host) : host_(host) {}

  Origin locate(const Call& call) override {
    return {.session = call.payload["session_id"].string(),
            .cwd = call.payload["cwd"].string(),
            .launch_folder = call.payload["workspace_cwd"].string()};
  }

  std::vector<OwnedEvent> decode(const Call& call) override {
    return is_left_to_global_hook() ? std::vector<OwnedEvent>() : events_of(call.payload);
  }

  // Codex discards the whole answer for one field that it does not know.
  std::string encode(const Call& call, const Answer& answer) override {
    if (answer.denial.empty() && answer.notes.empty()) {
      return "";
    }
    Json output = answer.denial.empty()
                      ? Json::object({{"additionalContext", answer.notes}})
                      : Json::object({{"permissionDecision", "deny"},
                                      {"permissionDecisionReason", answer.denial}});
    output.set("hookEventName", call.payload["hook_event_name"]);
    return Json::object({{"hookSpecificOutput", output}}).dump() + "\n";
  }

  Json describe_wiring(const Json& request) override { return wiring_for(host_, request); }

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
      // A hook that is attached by a flag would skip the user's trust review.
      return {Json::object({{"command", Json::array({"codex"})}, {"needs_wiring", true}})};
    }
    if (name == "skills.folder") {
      return {transcript::shared_skills(transcript::agent_folder("CODEX_HOME", ".codex"))};
    }
    return Adapter::invoke(name, request);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::codex

WOLF_EXPORT_ADAPTER(wolf::codex::CodexAdapter)
