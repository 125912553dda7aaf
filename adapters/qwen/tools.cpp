#include "adapters/qwen/events.hpp"

#include "adapters/common/agent/payload.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

namespace wolf::qwen {
namespace {

// Qwen cuts a read or a command's output at these, before the hook sees it.
constexpr uint32_t longest_result = 25'000;
constexpr uint32_t most_lines = 1000;

void describe_read(const Json& input, const Json& response, OwnedEvent& event) {
  OwnedFile file{.path = input["file_path"].string()};
  // It counts lines from 0.
  agent::describe_range(int64_t{agent::line_number(input["offset"])} + 1, input["limit"], file);
  constexpr std::string_view rule = " total lines.\n\n---\n\n";
  const size_t heading = event.output.find(rule);
  const bool is_part = event.output.starts_with("Showing lines ") && heading != text::npos;
  event.output.erase(0, is_part ? heading + rule.size() : 0);
  // Only a whole read of text has nothing to display: not a part, an image or Qwen's own
  // "unchanged".
  event.truncated = file.is_whole() && (is_part || !response["returnDisplay"].view().empty());
  event.files.push_back(std::move(file));
}

OwnedFile file_written(std::string_view tool, const Json& input, bool before,
                       const OwnedEvent& event) {
  if (tool == "notebook_edit") {
    return agent::cell_edit_of(input, before);
  }
  if (tool == "edit") {
    return agent::edit_of(input["file_path"], input["old_string"], input["new_string"],
                          input["replace_all"]);
  }
  return {.path = input["file_path"].string(),
          .change =
              event.output.starts_with("Successfully created") ? Change::create : Change::modify,
          .edit = Edit::whole_file,
          .added = input["content"].string()};
}

// The output stands between a head that repeats the command, and a foot with the exit code. A
// command that goes on in the background, or was stopped, has neither.
void describe_shell_result(OwnedEvent& event) {
  constexpr std::string_view label = "\nOutput: ";
  const std::string whole = std::move(event.output);
  const std::string head = "Command: " + event.command;
  const size_t start = whole.find(label, whole.starts_with(head) ? head.size() : 0);
  const size_t code = whole.rfind("\nExit Code: ");
  const size_t end = code == text::npos ? code : whole.rfind("\nError: ", code);
  if (start == text::npos || end == text::npos || end < start + label.size()) {
    event.output = whole;
    event.truncated = true;
    return;
  }
  event.output = whole.substr(start + label.size(), end - start - label.size());
  event.output = event.output == "(empty)" ? "" : event.output;
  event.truncated = whole.starts_with("Tool output was too large");
  // It reports a 1 from grep, diff or test as a success.
  event.failed |= !std::string_view(whole).substr(code).starts_with("\nExit Code: 0\n");
}

} // namespace

bool describe_tool_call(const Json& payload, OwnedEvent& event) {
  const std::string_view hook = payload["hook_event_name"].view();
  const std::string_view tool = payload["tool_name"].view();
  const Json input = payload["tool_input"];
  const Json response = payload["tool_response"];
  const bool before = hook == "PreToolUse";
  event.failed = hook == "PostToolUseFailure";
  if (!before && !event.failed && hook != "PostToolUse") {
    return false;
  }
  event.call_id = payload["tool_use_id"].string();
  event.output = (event.failed ? payload["error"] : response["llmContent"]).string();
  // Nothing is withheld: Qwen answers a repeated read by itself, also the one that asks again.
  event.can = {.note = !before, .deny = before, .replace = response["llmContent"].is_string()};
  if (tool == "read_file") {
    event.kind = before ? EventKind::before_read : EventKind::after_read;
    describe_read(input, response, event);
  } else if (text::is_listed(tool, "write_file edit notebook_edit")) {
    event.kind = before ? EventKind::before_write : EventKind::after_write;
    event.files = {file_written(tool, input, before, event)};
    return true;
  } else if (tool == "grep_search") {
    event.kind = before ? EventKind::before_search : EventKind::after_search;
    event.text = input["pattern"].string();
    event.files = {{.path = input["path"].string()}};
  } else if (tool == "run_shell_command" || tool == "monitor") {
    event.kind = before ? EventKind::before_shell : EventKind::after_shell;
    event.command = agent::in_system_shell(input["command"].view());
    if (const std::string_view folder = input["directory"].view(); !folder.empty()) {
      event.cwd = platform::join_path(event.cwd, folder);
    }
    if (!before) {
      describe_shell_result(event);
    }
  } else {
    return false;
  }
  event.result_bytes = longest_result;
  event.result_lines = most_lines;
  return true;
}

} // namespace wolf::qwen
