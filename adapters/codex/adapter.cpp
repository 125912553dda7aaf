#include "adapters/common/agent/adapter.hpp"
#include "adapters/codex/conversations.hpp"
#include "adapters/codex/events.hpp"
#include "adapters/codex/filtered_command.hpp"
#include "adapters/codex/overhead.hpp"
#include "adapters/codex/usage.hpp"
#include "adapters/codex/wiring.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/skills.hpp"
#include "util/platform/process.hpp"

namespace wolf::codex {
namespace {

class CodexAdapter final : public agent::FullAdapter {
public:
  explicit CodexAdapter(Host host) : host_(host) {}

  // A payload's cwd is the command's own folder. The hook is started in the session's.
  Origin locate(const Call& call) override {
    const std::string workspace = call.payload["workspace_cwd"].string();
    return {.session = call.payload["session_id"].string(),
            .cwd = call.payload["cwd"].string(),
            .launch_folder = workspace.empty() ? platform::current_folder() : workspace};
  }

  std::vector<OwnedEvent> decode(const Call& call) override {
    return is_left_to_global_hook() ? std::vector<OwnedEvent>() : events_of(call.payload);
  }

  // Codex discards the whole answer for one field that it does not know.
  std::string encode(const Call& call, const Answer& answer) override {
    Filtering filtering{.command = {}, .denial = std::string(answer.denial)};
    if (answer.denial.empty() && call.payload["hook_event_name"] == "PreToolUse" &&
        call.payload["tool_name"] == "Bash") {
      filtering = filtering_for(host_, call.payload["tool_input"]["command"].view(),
                                call.payload["cwd"].view());
    }
    Json output = Json::object();
    if (!filtering.denial.empty()) {
      output.set("permissionDecision", "deny").set("permissionDecisionReason", filtering.denial);
    } else if (!filtering.command.empty()) {
      // Codex takes a new command only with "allow". There it grants nothing: the sandbox and the
      // approval rules judge the new command.
      output.set("permissionDecision", "allow")
          .set("updatedInput", Json::object({{"command", filtering.command}}));
    }
    if (!answer.notes.empty()) {
      output.set("additionalContext", answer.notes);
    }
    if (output.empty()) {
      return agent::printed(output, answer);
    }
    output.set("hookEventName", call.payload["hook_event_name"]);
    return agent::printed(Json::object({{"hookSpecificOutput", output}}), answer);
  }

  Json describe_wiring(const Json& request) override { return wiring_for(host_, request); }

private:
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
    // A hook that is attached by a flag would skip the user's trust review.
    return {.command = {"codex"}, .needs_wiring = true};
  }

  agent::SkillsFolder::Reply skills_folder() override {
    return transcript::shared_skills(transcript::agent_folder("CODEX_HOME", ".codex"));
  }

  Host host_;
};

} // namespace
} // namespace wolf::codex

WOLF_EXPORT_ADAPTER(wolf::codex::CodexAdapter)
