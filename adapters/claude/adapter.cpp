#include "adapters/claude/events.hpp"
#include "adapters/claude/services.hpp"
#include "adapters/common/agent/payload.hpp"
#include "adapters/common/agent/private_text.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "contracts/forked.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/process.hpp"

#include <openwolf/adapter.hpp>

#include <algorithm>

namespace wolf::claude {
namespace {

// Claude Code ignores a replacement that is not shaped like the tool's own response.
Json response_holding(Json response, std::string_view text) {
  if (response.has("file")) {
    return response.set("file", response["file"].set("content", text));
  }
  if (response.has("content")) {
    return response.set("content", text);
  }
  response.erase("persistedOutputPath");
  return response.set("stdout", text).set("stderr", "");
}

class ClaudeAdapter final : public Adapter {
public:
  explicit ClaudeAdapter(Host host) : host_(host) {}

  Origin locate(const Call& call) override {
    const std::string folder = platform::environment("CLAUDE_PROJECT_DIR");
    if (is_from_another_agent(call.payload) ||
        (agent::is_from_plugin(call) && is_wired_in_settings(folder))) {
      agent::pass_over();
    }
    return {.session = call.payload["session_id"].string(),
            .cwd = call.payload["cwd"].string(),
            .launch_folder = folder};
  }

  std::vector<OwnedEvent> decode(const Call& call) override {
    if (call.payload["hook_event_name"] == "SubagentStart") {
      const Json type = call.payload["agent_type"];
      subagent_type_ = type.view().empty() ? "general-purpose" : type.string();
    }
    if (call.payload["hook_event_name"] == "SessionStart") {
      tell_of_doubled_hooks();
      record_fork(call.payload);
    }
    std::vector<OwnedEvent> events;
    if (std::optional<OwnedEvent> event = event_of(call.payload)) {
      event->cwd = call.payload["cwd"].string();
      // What a failing command has printed cannot be filtered.
      if (event->kind == EventKind::before_shell && call.payload["tool_name"] == "PowerShell") {
        objection_ = agent::objection_to(host_, *event);
      }
      keep_private_changes_unseen(host_, *event);
      agent::filter_saved_output(
          host_, call.payload["tool_response"]["persistedOutputPath"].string(), *event);
      events.push_back(std::move(*event));
    }
    return events;
  }

  // Never "allow": that would skip the user's permission prompt.
  std::string encode(const Call& call, const Answer& answer) override {
    const Json moment = call.payload["hook_event_name"];
    if (moment == "BeforeRequest") {
      const Json stubs = Json::parse(answer.replacement.value_or("{}"))["calls"];
      return agent::printed(Json::object({{"stubs", stubs}}), answer);
    }
    if (!answer.denial.empty() && (moment == "UserPromptSubmit" || moment == "Stop")) {
      return agent::printed(Json::object({{"decision", "block"}, {"reason", answer.denial}}),
                            answer);
    }
    Json output = Json::object({{"hookEventName", moment}});
    if (const std::string_view denial = answer.denial.empty() ? objection_ : answer.denial;
        !denial.empty()) {
      output.set("permissionDecision", "deny").set("permissionDecisionReason", denial);
    } else if (Json input = call.payload["tool_input"];
               moment == "PreToolUse" && call.payload["tool_name"] == "Bash" &&
               agent::ask_privacy<privacy::Reaches>(
                   host_, {input["command"].string(), call.payload["cwd"].string()})) {
      if (input["run_in_background"].boolean() || may_end_early(input["command"].view())) {
        output.set("permissionDecision", "deny").set("permissionDecisionReason", unfiltered);
      } else {
        // Without a decision, the new command passes the user's permission rules like any other.
        const std::string command = never_failing(input["command"].view());
        output.set("updatedInput", input.set("command", command));
      }
    }
    if (!answer.notes.empty()) {
      output.set("additionalContext", answer.notes);
    }
    if (answer.replacement) {
      output.set("updatedToolOutput",
                 response_holding(call.payload["tool_response"], *answer.replacement));
    }
    return agent::printed(output.size() == 1 ? Json::object()
                                             : Json::object({{"hookSpecificOutput", output}}),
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
    if (const auto request = asked<agent::FailedEdits>(name, arguments)) {
      return answer<agent::FailedEdits>(failed_edits(*request));
    }
    if (asked<agent::Standing>(name, arguments)) {
      return answer<agent::Standing>(
          standing_text(overhead::wired_for(*this, host_), subagent_type_));
    }
    if (asked<agent::Framing>(name, arguments)) {
      return answer<agent::Framing>(framing(host_));
    }
    if (const auto request = asked<agent::LaunchCommand>(name, arguments)) {
      return answer<agent::LaunchCommand>(launch_command(*request));
    }
    if (asked<agent::SkillsFolder>(name, arguments)) {
      return answer<agent::SkillsFolder>(
          {.folder = transcript::agent_folder("CLAUDE_CONFIG_DIR", ".claude") + "/skills"});
    }
    if (const auto request = asked<agent::NativeMemory>(name, arguments)) {
      return answer<agent::NativeMemory>(native_memory(*request));
    }
    if (const auto request = asked<agent::ModelCommand>(name, arguments)) {
      return answer<agent::ModelCommand>(model_command(*request));
    }
    if (const auto request = asked<agent::ModelAnswer>(name, arguments)) {
      return answer<agent::ModelAnswer>(model_answer(*request));
    }
    if (const auto request = asked<context::Settings>(name, arguments)) {
      return answer<context::Settings>(context_settings(*request, host_));
    }
    if (const auto request = asked<context::Measure>(name, arguments)) {
      return answer<context::Measure>(measure_context(*request));
    }
    if (const auto request = asked<context::ReadStatus>(name, arguments)) {
      return answer<context::ReadStatus>(context_in_status(request->input));
    }
    return Adapter::invoke(name, arguments);
  }

private:
  static constexpr std::string_view unfiltered =
      "[openwolf] This can print a note's private text, which cannot be filtered in the background "
      "or after `set -e` or `exit`. Run the part that reads on its own, or add `| openwolf filter` "
      "to it.";

  // The payload does not name the session that was copied.
  void record_fork(const Json& payload) const {
    const Json idle = payload["seconds_since_last_response"];
    try {
      if (payload["source"] == "fork" && !idle.is_null()) {
        const int64_t idle_ms = std::clamp<int64_t>(idle.integer(), 0, INT32_MAX) * 1000;
        append(host_.session(), "", Forked{.last_reply = platform::now_ms() - idle_ms});
      }
    } catch (const Error&) {
      // The digest then comes once more.
    }
  }

  void tell_of_doubled_hooks() const {
    try {
      if (const std::string notice = doubled_hooks_notice(host_.project_root()); !notice.empty()) {
        host_.tell_user(notice);
      }
    } catch (const Error&) {
      // `status` names a settings file that cannot be read.
    }
  }

  Host host_;
  std::string objection_;
  std::string subagent_type_; // Of the subagent that this hook starts.
};

} // namespace
} // namespace wolf::claude

WOLF_EXPORT_ADAPTER(wolf::claude::ClaudeAdapter)
