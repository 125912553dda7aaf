#include "adapters/codex/events.hpp"
#include "adapters/codex/results.hpp"
#include "adapters/codex/services.hpp"
#include "adapters/common/agent/payload.hpp"
#include "adapters/common/agent/private_text.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "util/platform/process.hpp"
#include "util/platform/roots.hpp"
#include "util/text/strings.hpp"

#include <openwolf/adapter.hpp>

#include <algorithm>

namespace wolf::codex {
namespace {

// A hook that is attached by a flag would skip the user's trust review. Codex's daemon keeps the
// environment of the launch that started it, and would give ours to every later session.
agent::LaunchCommand::Reply launch_command(const agent::LaunchCommand::Request& request) {
  agent::LaunchCommand::Reply launch{.command = {"codex"}, .needs_wiring = true};
  constexpr std::string_view flag = "--no-daemon"; // Older versions refuse it.
  if (std::ranges::count(request.arguments, flag) == 0 &&
      text::contains(platform::output_of({"codex", "--help"}).value_or(""), flag)) {
    launch.command.emplace_back(flag);
  }
  return launch;
}

class CodexAdapter final : public Adapter {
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
    std::vector<OwnedEvent> events = is_left_to_another_hook(host_, agent::is_from_plugin(call))
                                         ? std::vector<OwnedEvent>()
                                         : events_of(call.payload);
    for (OwnedEvent& event : events) {
      if (event.kind == EventKind::before_shell || event.kind == EventKind::after_shell) {
        describe_result(host_, call.payload, event);
        event.can.withhold &= !platform::is_windows;
      }
    }
    return events;
  }

  // Codex discards the whole answer for one field that it does not know.
  std::string encode(const Call& call, const Answer& answer) override {
    if (!answer.denial.empty() && call.payload["hook_event_name"] == "Stop") {
      return agent::printed(Json::object({{"decision", "block"}, {"reason", answer.denial}}),
                            answer);
    }
    const Filtering filtering = decision_on(call.payload, answer);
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
    if (const auto request = asked<agent::LaunchCommand>(name, arguments)) {
      return answer<agent::LaunchCommand>(launch_command(*request));
    }
    if (asked<agent::SkillsFolder>(name, arguments)) {
      return answer<agent::SkillsFolder>(
          transcript::shared_skills(transcript::agent_folder("CODEX_HOME", ".codex")));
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
  // A denial would end the script that made the call, and with it the calls beside it.
  Filtering decision_on(const Json& payload, const Answer& answer) const {
    if (payload["hook_event_name"] != "PreToolUse" || payload["tool_name"] != "Bash") {
      return {.denial = std::string(answer.denial)};
    }
    // Our rewritten commands are for a POSIX shell.
    if (platform::is_windows) {
      const OwnedEvent event{.kind = EventKind::before_shell,
                             .cwd = payload["cwd"].string(),
                             .command =
                                 agent::in_system_shell(payload["tool_input"]["command"].view())};
      return {.denial = answer.denial.empty() ? agent::objection_to(host_, event)
                                              : std::string(answer.denial)};
    }
    if (!answer.denial.empty()) {
      const std::string command = stand_in_command(host_, payload, answer.denial);
      return {.command = command, .denial = std::string(command.empty() ? answer.denial : "")};
    }
    Filtering filtering =
        filtering_for(host_, payload["tool_input"]["command"].string(), payload["cwd"].string());
    if (filtering.command.empty() && filtering.denial.empty()) {
      filtering.command = cutting_command(host_, payload);
    }
    return filtering;
  }

  Host host_;
};

} // namespace
} // namespace wolf::codex

WOLF_EXPORT_ADAPTER(wolf::codex::CodexAdapter)
