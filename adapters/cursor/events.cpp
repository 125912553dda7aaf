#include "adapters/cursor/cursor.hpp"

#include "adapters/common/agent/payload.hpp"
#include "adapters/common/transcript/records.hpp"
#include "adapters/common/transcript/typed.hpp"
#include "util/platform/paths.hpp"

namespace wolf::cursor {
namespace {

// Cursor gives no limit.
constexpr uint32_t note_limit = 9900;

// An edit comes as a Write too, of the file as it will be.
OwnedFile file_written(std::string_view tool, const Json& path, const Json& input) {
  if (tool == "Delete") {
    return {.path = path.string(), .change = Change::remove, .edit = Edit::whole_file};
  }
  if (input.has("new_string")) {
    return agent::edit_of(path, input["old_string"], input["new_string"], input["replace_all"]);
  }
  const Json content = input[input.has("contents") ? "contents" : "content"];
  // Without its content, a write must not pass for one that empties the file.
  return {.path = path.string(),
          .change = Change::modify,
          .edit = content.is_string() ? Edit::whole_file : Edit::lines,
          .added = content.string()};
}

void describe_command(const Json& payload, OwnedEvent& event) {
  const Json input = payload["tool_input"];
  const Json folder = input[input.has("working_directory") ? "working_directory" : "cwd"];
  event.command = agent::in_system_shell(input["command"].view());
  if (!folder.view().empty()) {
    event.cwd = platform::join_path(event.cwd, folder.view());
  }
  if (const Json result = transcript::object_in(payload["tool_output"].view());
      result.is_object()) {
    event.output =
        result[result.has("stdout") ? "stdout" : "output"].string() + result["stderr"].string();
    event.failed = result["exitCode"].integer() != 0;
  } else if (!event.failed) {
    event.output = payload["tool_output"].string();
  }
  // The hook cannot know how much of it the model is shown.
  event.truncated = true;
}

// Nothing is withheld: an edit reads its file through the same tool, and a read's result holds no
// text.
bool describe_tool_call(const Json& payload, std::string_view hook, OwnedEvent& event) {
  const std::string_view tool = payload["tool_name"].view();
  const Json input = payload["tool_input"];
  const Json path = input[input.has("file_path") ? "file_path" : "path"];
  const bool before = hook == "preToolUse";
  event.call_id = payload["tool_use_id"].string();
  event.failed = hook == "postToolUseFailure";
  event.output = payload["error_message"].string();
  event.can = {.note = hook == "postToolUse", .deny = before};
  if (tool == "Read") {
    event.kind = before ? EventKind::before_read : EventKind::after_read;
    event.files = {{.path = path.string()}};
    event.truncated = true;
    agent::describe_range(input["offset"], input["limit"], event.files.front());
  } else if (tool == "Write" || tool == "Delete") {
    event.kind = before ? EventKind::before_write : EventKind::after_write;
    event.files = {file_written(tool, path, input)};
  } else if (tool == "Grep") {
    event.kind = before ? EventKind::before_search : EventKind::after_search;
    event.text = input["pattern"].string();
    event.files = {{.path = path.string()}};
  } else if (tool == "Shell") {
    event.kind = before ? EventKind::before_shell : EventKind::after_shell;
    describe_command(payload, event);
  } else {
    return false;
  }
  // A call that was denied has not run, and so has not failed.
  return payload["failure_type"] != "permission_denied";
}

bool describe_prompt(const Json& payload, OwnedEvent& event) {
  event.kind = EventKind::prompt;
  event.text = transcript::without_wrappers(payload["prompt"].view());
  for (const Json& attached : payload["attachments"].items()) {
    event.files.push_back(
        {.path = attached[attached.has("file_path") ? "file_path" : "filePath"].string()});
  }
  event.can.deny = !event.files.empty();
  return !agent::is_our_own(payload["prompt"].view());
}

} // namespace

std::string folder_of(const Json& payload) {
  return (payload["cwd"].view().empty() ? payload["workspace_roots"].at(0) : payload["cwd"])
      .string();
}

std::vector<OwnedEvent> events_of(const Json& payload) {
  const std::string_view hook = payload["hook_event_name"].view();
  OwnedEvent event{.note_limit = note_limit, .cwd = folder_of(payload)};
  bool is_known = true;
  if (hook == "preToolUse" || hook == "postToolUse" || hook == "postToolUseFailure") {
    is_known = describe_tool_call(payload, hook, event);
  } else if (hook == "sessionStart") {
    event.kind = EventKind::session_start;
    event.can.note = true;
  } else if (hook == "beforeSubmitPrompt") {
    is_known = describe_prompt(payload, event);
  } else if (hook == "preCompact") {
    return agent::compaction_then_start(event);
  } else if (hook == "stop") {
    event.kind = EventKind::turn_end;
    // A denial is sent as the next prompt, which a user who has stopped the turn does not want.
    event.can.deny = payload["status"] == "completed" && payload["loop_count"].integer() == 0;
  } else {
    event.kind = EventKind::session_end;
    is_known = hook == "sessionEnd";
  }
  return is_known ? std::vector{event} : std::vector<OwnedEvent>();
}

} // namespace wolf::cursor
