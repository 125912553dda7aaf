#include "adapters/vscode/vscode.hpp"

#include "adapters/common/agent/payload.hpp"
#include "adapters/common/patch/patch.hpp"
#include "adapters/common/transcript/event_log.hpp"
#include "util/platform/process.hpp"
#include "util/platform/roots.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

namespace wolf::vscode {
namespace {

// VS Code gives no limit.
constexpr uint32_t note_limit = 9900;

OwnedFile file_read(const Json& input) {
  OwnedFile file{.path = input["filePath"].string(),
                 .first_line = agent::line_number(input["startLine"]),
                 .last_line = agent::line_number(input["endLine"])};
  agent::describe_range(input["offset"], input["limit"], file);
  return file;
}

std::vector<OwnedFile> files_written(std::string_view tool, const Json& input) {
  const std::string path = input["filePath"].string();
  if (tool == "apply_patch") {
    return patch::files_of(input["input"].view());
  }
  if (tool == "create_file") {
    return {{.path = path,
             .change = Change::create,
             .edit = Edit::whole_file,
             .added = input["content"].string()}};
  }
  if (tool == "insert_edit_into_file" || tool == "edit_notebook_file") {
    const Json code = input[input.has("code") ? "code" : "newCode"];
    return {{.path = path,
             .change = Change::modify,
             .added = code.is_array() ? text::join(code.strings(), "\n") : code.string()}};
  }
  std::vector<OwnedFile> files;
  for (const Json& edit :
       input.has("replacements") ? input["replacements"].items() : std::vector{input}) {
    files.push_back(agent::edit_of(edit["filePath"], edit["oldString"], edit["newString"], {}));
  }
  return files;
}

// Nothing is withheld: a call does not say whether it is a subagent's.
bool describe_tool_call(const Json& payload, bool before, OwnedEvent& event) {
  const std::string_view tool = payload["tool_name"].view();
  const Json input = payload["tool_input"];
  event.call_id = payload["tool_use_id"].string();
  event.output = payload["tool_response"].string();
  event.can = {.note = !before, .deny = before};
  // The hook cannot know how much of a result the model is shown.
  event.truncated = true;
  if (tool == "read_file") {
    event.kind = before ? EventKind::before_read : EventKind::after_read;
    event.files = {file_read(input)};
  } else if (text::is_listed(tool, "create_file replace_string_in_file apply_patch "
                                   "multi_replace_string_in_file insert_edit_into_file "
                                   "edit_notebook_file")) {
    event.kind = before ? EventKind::before_write : EventKind::after_write;
    event.files = files_written(tool, input);
  } else if (tool == "grep_search") {
    event.kind = before ? EventKind::before_search : EventKind::after_search;
    event.text = input["query"].string();
    const std::string place = input["includePattern"].string();
    const bool is_plain = platform::is_absolute(place) && place.find_first_of("*?{[") == text::npos;
    event.files = {{.path = is_plain ? place : ""}};
  } else if (tool == "run_in_terminal" || tool == "send_to_terminal") {
    event.kind = before ? EventKind::before_shell : EventKind::after_shell;
    event.command = agent::in_system_shell(input["command"].view());
    event.failed = text::contains(event.output, "Command exited with code ") &&
                   !text::contains(event.output, "Command exited with code 0");
  } else {
    return false;
  }
  return true;
}

} // namespace

// It sets that variable for its hooks alone, so a VS Code that is started from its shell lacks it.
bool is_from_copilot_cli(const Json& payload) {
  return payload["timestamp"].is_number() || !platform::environment("COPILOT_PROJECT_DIR").empty();
}

Json with_usual_names(Json payload) {
  for (const auto& [usual, other] :
       {std::pair("session_id", "sessionId"), std::pair("hook_event_name", "hookEventName")}) {
    if (!payload.has(usual) && payload.has(other)) {
      payload.set(usual, payload[other]);
    }
  }
  return payload;
}

std::vector<OwnedEvent> events_of(const Json& payload) {
  const std::string_view hook = payload["hook_event_name"].view();
  OwnedEvent event{.note_limit = note_limit,
                   .actor = hook == "SubagentStart" ? payload["agent_id"].string() : "",
                   .cwd = payload["cwd"].string(),
                   .transcript = payload["transcript_path"].string()};
  const bool before = hook == "PreToolUse";
  if (before || hook == "PostToolUse" ? !describe_tool_call(payload, before, event)
                                      : !agent::describe_moment(payload, event)) {
    return {};
  }
  if (event.kind == EventKind::compaction) {
    return agent::compaction_then_start(event);
  }
  if (event.kind == EventKind::prompt) {
    event.text = transcript::event_log::users_words(event.text);
    event.can.note = false;
  } else if (event.kind == EventKind::turn_end) {
    event.text = transcript::event_log::last_answer(event.transcript);
  }
  event.can.tell_user = true;
  return {event};
}

} // namespace wolf::vscode
