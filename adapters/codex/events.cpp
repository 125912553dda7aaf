#include "adapters/codex/events.hpp"

#include "adapters/codex/results.hpp"
#include "adapters/common/agent/payload.hpp"
#include "adapters/common/patch/patch.hpp"
#include "util/shell/commands.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::codex {
namespace {

// Beyond 10,000 bytes Codex cuts the middle out.
constexpr uint32_t note_limit = 9900;

// Codex runs no shell for such a script: it fires again, as the patch tool.
bool only_wraps_patch(std::string_view script) {
  if (!text::contains(script, "*** Begin Patch")) {
    return false;
  }
  return std::ranges::all_of(shell::parse(script), [](const shell::Command& command) {
    return command.words.empty() || command.words.front() == "cd" ||
           command.words.front() == "apply_patch";
  });
}

// The payload has neither the exit code nor the folder that the command ran in.
void describe_shell_result(const Json& payload, OwnedEvent& event) {
  event.output = payload["tool_response"].string();
  event.truncated = event.output.starts_with("Warning: truncated output");
  if (std::optional<Execution> execution = find_execution(event.transcript, event.call_id)) {
    event.failed = execution->failed;
    event.cwd = std::move(execution->folder);
  }
}

bool describe_tool_call(const Json& payload, bool before, OwnedEvent& event) {
  const std::string_view tool = payload["tool_name"].view();
  const std::string_view command = payload["tool_input"]["command"].view();
  event.call_id = payload["tool_use_id"].string();
  event.can = {.note = true, .deny = before};
  if (tool == "apply_patch") {
    const std::string_view response = payload["tool_response"].view();
    event.kind = before ? EventKind::before_write : EventKind::after_write;
    event.files = patch::files_of(command);
    event.failed = response.starts_with("Exit code: ") && !response.starts_with("Exit code: 0");
    return true;
  }
  if (tool != "Bash" || (before ? only_wraps_patch(command) : is_stand_in(command))) {
    return false;
  }
  event.kind = before ? EventKind::before_shell : EventKind::after_shell;
  event.command =
      agent::in_system_shell(before ? command : unfiltered_command(uncut_command(command)));
  if (!before) {
    describe_shell_result(payload, event);
  }
  return true;
}

} // namespace

std::vector<OwnedEvent> events_of(const Json& payload) {
  const std::string_view name = payload["hook_event_name"].view();
  std::vector<OwnedEvent> events(1);
  OwnedEvent& event = events.front();
  event.note_limit = note_limit;
  event.actor = payload["agent_id"].string();
  event.transcript = payload["transcript_path"].string();
  const bool before = name == "PreToolUse";
  if (before || name == "PostToolUse" ? !describe_tool_call(payload, before, event)
                                      : !agent::describe_moment(payload, event)) {
    return {};
  }
  if (event.kind == EventKind::prompt) {
    event.text = users_words(event.text);
  }
  event.can.tell_user = event.kind != EventKind::compaction && event.kind != EventKind::session_end;
  return events;
}

} // namespace wolf::codex
