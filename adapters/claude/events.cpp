#include "adapters/claude/events.hpp"

#include "adapters/claude/prompts.hpp"
#include "adapters/common/agent/payload.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/shell/plain_read.hpp"
#include "util/shell/powershell.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <charconv>

namespace wolf::claude {
namespace {

// Beyond 10,000 characters the model gets a preview and a path instead of the text.
constexpr uint32_t note_limit = 9900;
// Read puts a number and a tab before each line.
constexpr uint32_t tokens_per_line_number = 2;
// Read stops at 25,000 of the model's tokens and then shows 85% of that: about this much code.
constexpr uint32_t longest_read = 64U << 10U;
constexpr uint32_t most_tokens_read = 25'000;
// Of a larger file, a whole read gives only an error.
constexpr uint64_t largest_whole_file = 256U << 10U;
constexpr uint32_t size_error_bytes = 370;
// Longer output goes to a file, and the model gets its path and a preview.
constexpr uint32_t longest_shell_output = 30'000;
constexpr uint32_t preview_bytes = 2200;

// Hooks inherit the variables, also those from the settings' `env`.
uint32_t chosen_limit(const char* variable, uint32_t usual) {
  const std::string value = platform::environment(variable);
  uint32_t limit = 0;
  std::from_chars(value.data(), value.data() + value.size(), limit);
  return limit > 0 ? limit : usual;
}

uint64_t size_of(std::string_view folder, std::string_view path) {
  const auto info = platform::file_info(platform::join_path(folder, path));
  return info ? info->size : 0;
}

void describe_read(const Json& input, const Json& response, OwnedEvent& event) {
  OwnedFile file{.path = input["file_path"].string()};
  agent::describe_range(input["offset"], input["limit"], file);
  if (const Json shown = response["file"]; shown["content"].is_string()) {
    event.output = shown["content"].string();
    event.framing_tokens = tokens_per_line_number * agent::line_number(shown["numLines"]);
    event.truncated =
        file.is_whole() && shown["numLines"].integer() < shown["totalLines"].integer();
  } else if (!response.is_null()) {
    // An image, a PDF or a notebook: the model was not shown the file's text.
    event.truncated = true;
    event.can.replace = false;
  }
  event.files.push_back(std::move(file));
}

std::vector<OwnedFile> files_written(std::string_view tool, const Json& input, const Json& response,
                                     bool before) {
  if (tool == "Write") {
    return {{.path = input["file_path"].string(),
             .change = response["type"] == "create" ? Change::create : Change::modify,
             .edit = Edit::whole_file,
             .added = input["content"].string()}};
  }
  if (tool == "NotebookEdit") {
    return {agent::cell_edit_of(input, before)};
  }
  std::vector<OwnedFile> files;
  for (const Json& edit : tool == "MultiEdit" ? input["edits"].items() : std::vector{input}) {
    files.push_back(agent::edit_of(input["file_path"], edit["old_string"], edit["new_string"],
                                   edit["replace_all"]));
  }
  return files;
}

void describe_shell(const Json& input, const Json& response, OwnedEvent& event) {
  event.command = input["command"].string();
  if (response.is_object()) {
    const std::string_view errors = response["stderr"].view();
    event.output = response["stdout"].string().append(errors.empty() ? "" : "\n").append(errors);
    event.truncated = response.has("persistedOutputPath") || response["interrupted"].boolean() ||
                      response.has("backgroundTaskId");
    // It reports a 1 from grep, diff or test as a success with this remark.
    event.failed |= !response["returnCodeInterpretation"].view().empty();
  }
}

void limit_read(const Json& payload, OwnedEvent& event) {
  const OwnedFile& file = event.files.front();
  event.framing_per_line = tokens_per_line_number;
  // Afterwards the result itself is what the model is shown.
  if (event.kind == EventKind::before_read && !payload["tool_input"]["allow_large"].boolean()) {
    const bool refused =
        file.is_whole() && size_of(payload["cwd"].view(), file.path) > largest_whole_file;
    const uint64_t tokens =
        chosen_limit("CLAUDE_CODE_FILE_READ_MAX_OUTPUT_TOKENS", most_tokens_read);
    const uint64_t bytes = std::min(longest_read * tokens / most_tokens_read, largest_whole_file);
    event.result_bytes = refused ? size_error_bytes : static_cast<uint32_t>(bytes);
  }
}

void limit_shell(const Json& payload, OwnedEvent& event) {
  // A higher limit shows more to hooks, but not to the model.
  const uint32_t chosen = chosen_limit("BASH_MAX_OUTPUT_LENGTH", longest_shell_output);
  const uint32_t limit = std::min(chosen, longest_shell_output);
  bool previewed = payload["tool_response"].has("persistedOutputPath") ||
                   (chosen > limit && event.output.size() > limit && !event.failed);
  event.truncated |= previewed;
  if (event.kind == EventKind::before_shell &&
      text::contains_any(event.command, "cat|powershell")) {
    const std::optional<shell::PlainRead> read = shell::plain_read(event.command);
    previewed = read && size_of(payload["cwd"].view(), read->path) > limit;
  }
  event.result_bytes = previewed ? preview_bytes : limit;
}

bool describe_tool_call(const Json& payload, bool before, OwnedEvent& event) {
  const std::string_view tool = payload["tool_name"].view();
  const Json input = payload["tool_input"];
  const Json response = payload["tool_response"];
  event.call_id = payload["tool_use_id"].string();
  event.can = {
      .note = true, .deny = before, .replace = !before && !event.failed, .withhold = before};
  if (tool == "Read") {
    event.kind = before ? EventKind::before_read : EventKind::after_read;
    describe_read(input, response, event);
    limit_read(payload, event);
  } else if (tool == "Bash" || tool == "PowerShell") {
    event.kind = before ? EventKind::before_shell : EventKind::after_shell;
    describe_shell(input, response, event);
    undo_never_failing(event);
    event.command = tool == "PowerShell" ? shell::in_powershell(event.command) : event.command;
    limit_shell(payload, event);
  } else if (tool == "Grep") {
    event.kind = before ? EventKind::before_search : EventKind::after_search;
    event.text = input["pattern"].string();
    event.files = {{.path = input["path"].string()}};
    event.output = response["content"].string();
    event.can.replace &= response.has("content");
  } else if (tool == "Write" || tool == "Edit" || tool == "MultiEdit" || tool == "NotebookEdit") {
    event.kind = before ? EventKind::before_write : EventKind::after_write;
    event.can.replace = false;
    event.files = files_written(tool, input, response, before);
  } else {
    return false;
  }
  return true;
}

} // namespace

std::optional<OwnedEvent> event_of(const Json& payload) {
  const std::string_view name = payload["hook_event_name"].view();
  if (name == "BeforeRequest") {
    return request_event(payload);
  }
  // Claude Code takes a trim for a compaction, and mod.js marks the start that follows it.
  if (payload["openwolf_trimmed"].boolean()) {
    return std::nullopt;
  }
  OwnedEvent event{.note_limit = note_limit,
                   .failed = name == "PostToolUseFailure",
                   .actor = payload["agent_id"].string(),
                   .transcript = payload["transcript_path"].string(),
                   .output = payload["error"].string()};
  const bool known = name == "PreToolUse" || name == "PostToolUse" || event.failed
                         ? describe_tool_call(payload, name == "PreToolUse", event)
                         : agent::describe_moment(payload, event);
  if (name == "UserPromptSubmit") {
    event.files = agent::files_mentioned(event.text);
    event.can.deny = !event.files.empty();
    Prompt prompt = read_prompt(event.text);
    event.text = std::move(prompt.typed);
    event.output = std::move(prompt.plan);
  }
  // What a hook prints before a compaction is echoed into the conversation.
  event.can.tell_user = event.kind != EventKind::compaction && event.kind != EventKind::session_end;
  return known ? std::optional(std::move(event)) : std::nullopt;
}

} // namespace wolf::claude
