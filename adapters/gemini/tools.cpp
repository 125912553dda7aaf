#include "adapters/gemini/events.hpp"

#include "adapters/common/agent/payload.hpp"
#include "adapters/gemini/services.hpp"
#include "util/platform/paths.hpp"
#include "util/shell/plain_read.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::gemini {
namespace {

// Gemini shortens results after the hook has seen them: any with its context, and a command's.
constexpr uint32_t longest_result = 64U << 10U;
constexpr uint32_t longest_shell_output = 40'000;
// A whole read stops here, before the hook sees it.
constexpr uint32_t most_lines_read = 2000;

bool strip_prefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  text.remove_prefix(found ? prefix.size() : 0);
  return found;
}

bool strip_last_line(std::string_view& text, std::string_view label) {
  const size_t end = text.rfind('\n');
  const bool found = end != std::string_view::npos && text.substr(end + 1).starts_with(label);
  text = found ? text.substr(0, end) : text;
  return found;
}

OwnedFile file_read(const Json& input) {
  OwnedFile file{.path = input["file_path"].string(),
                 .first_line = std::max(agent::line_number(input["start_line"]), 1U),
                 .last_line = agent::line_number(input["end_line"])};
  file.first_line = file.is_whole() ? 0 : file.first_line;
  return file;
}

void describe_read_result(const Json& response, OwnedEvent& event) {
  constexpr std::string_view heading = "--- FILE CONTENT (truncated) ---\n";
  std::string_view shown = response["llmContent"].view();
  const bool partial = shown.starts_with("\nIMPORTANT: The file content has been truncated.") &&
                       text::contains(shown, heading);
  if (partial) {
    shown.remove_prefix(text::find(shown, heading) + heading.size());
  }
  event.output = shown;
  // An image is no string. A whole read of text alone has nothing to display to the user.
  const bool is_text = response["llmContent"].is_string();
  event.truncated =
      !is_text || shown.size() > longest_result ||
      (event.files.front().is_whole() && (partial || !response["returnDisplay"].view().empty()));
  event.can.replace = is_text;
  event.can.note = shown.size() + note_limit <= longest_result;
}

OwnedFile file_written(std::string_view tool, const Json& input, const Json& response) {
  const bool whole = tool == "write_file" || input["old_string"].view().empty();
  return {.path = input["file_path"].string(),
          .change =
              response["returnDisplay"]["isNewFile"].boolean() ? Change::create : Change::modify,
          .edit = whole                               ? Edit::whole_file
                  : input["allow_multiple"].boolean() ? Edit::every_fragment
                                                      : Edit::fragment,
          .added = input[tool == "write_file" ? "content" : "new_string"].string(),
          .removed = input["old_string"].string()};
}

void describe_shell_result(const Json& response, OwnedEvent& event) {
  std::string_view shown = response["llmContent"].view();
  if (strip_prefix(shown, "<untrusted_context>\n")) {
    strip_last_line(shown, "</untrusted_context>");
  }
  // Without this label the command was cancelled, or goes on in the background.
  const bool finished = strip_prefix(shown, "Output: ");
  strip_last_line(shown, "Process Group PGID: ");
  strip_last_line(shown, "Background PIDs: ");
  // Otherwise a last line that looks like an exit code is the command's own.
  if (shown != response["returnDisplay"].view()) {
    const bool signalled = strip_last_line(shown, "Signal: ");
    event.failed = strip_last_line(shown, "Exit Code: ") || signalled;
  }
  event.output = shown == "(empty)" ? "" : shown;
  event.truncated = !finished;
  // A replacement that is not handed over shows as an error, so the model may run the command
  // again.
  event.can.replace = shell::plain_read(event.command).has_value();
}

} // namespace

void limit_shell_output(const Json& payload, OwnedEvent& event) {
  constexpr size_t least_output = 1000;
  const bool matters =
      event.kind == EventKind::after_shell
          ? event.output.size() > least_output
          : event.kind == EventKind::before_shell && shell::plain_read(event.command).has_value();
  if (!matters) {
    return;
  }
  if (const Json chosen = setting_of(payload, "tools", "truncateToolOutputThreshold");
      chosen.is_integer()) {
    const bool is_lower = chosen.integer() > 0 && chosen.integer() < longest_result;
    event.result_bytes = is_lower ? static_cast<uint32_t>(chosen.integer()) : longest_result;
  }
  event.truncated |= event.output.size() > event.result_bytes;
}

std::optional<OwnedEvent> tool_event(const Json& payload, bool before) {
  const std::string_view tool = payload["tool_name"].view();
  const Json input = payload["tool_input"];
  const Json response = payload["tool_response"];
  OwnedEvent event{.can = {.note = !before, .deny = before}};
  if (tool == "read_file") {
    event.kind = before ? EventKind::before_read : EventKind::after_read;
    event.files = {file_read(input)};
    event.result_bytes = longest_result;
    event.result_lines = before ? most_lines_read : 0;
  } else if (tool == "write_file" || tool == "replace") {
    event.kind = before ? EventKind::before_write : EventKind::after_write;
    event.files = {file_written(tool, input, response)};
  } else if (tool == "grep_search" || tool == "search_file_content") {
    event.kind = before ? EventKind::before_search : EventKind::after_search;
    event.text = input["pattern"].string();
    event.files = {{.path = input["dir_path"].string()}};
  } else if (tool == "run_shell_command") {
    event.kind = before ? EventKind::before_shell : EventKind::after_shell;
    event.command = agent::in_system_shell(input["command"].view());
    event.result_bytes = longest_shell_output;
    if (const std::string_view folder = input["dir_path"].view(); !folder.empty()) {
      event.cwd = platform::join_path(payload["cwd"].view(), folder);
    }
  } else {
    return std::nullopt;
  }

  if (!response["error"].is_null()) {
    event.failed = true;
    event.can = {}; // The model is shown the error's message and nothing else.
    event.output = response["error"]["message"].string();
  } else if (event.kind == EventKind::after_read) {
    describe_read_result(response, event);
  } else if (event.kind == EventKind::after_shell) {
    describe_shell_result(response, event);
  } else if (!before) {
    // The result of a write quotes the lines around it.
    event.output = response["llmContent"].string();
    event.can.replace = true;
  }
  return event;
}

} // namespace wolf::gemini
