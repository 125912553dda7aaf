#include "adapters/copilot/events.hpp"

#include "adapters/common/agent/payload.hpp"
#include "adapters/common/agent/private_text.hpp"
#include "adapters/common/patch/patch.hpp"
#include "adapters/common/transcript/event_log.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/shell/plain_read.hpp"
#include "util/shell/powershell.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

namespace wolf::copilot {
namespace {

// A whole read of more gives only a refusal, a range is cut, and other output goes to a file.
constexpr uint32_t longest_result = 20U << 10U;
constexpr uint32_t refusal_bytes = 150;
constexpr uint32_t preview_bytes = 900;
constexpr std::string_view saved_opening = "Output too large to read at once";

bool is_too_large(const OwnedEvent& event, std::string_view path) {
  const auto info = platform::file_info(platform::join_path(event.cwd, path));
  return info && info->size > longest_result;
}

void describe_view(const Json& input, bool before, OwnedEvent& event) {
  event.kind = before ? EventKind::before_read : EventKind::after_read;
  // A last line of -1 is the end.
  OwnedFile file{.path = input["path"].string(),
                 .first_line = agent::line_number(input["view_range"].at(0)),
                 .last_line = agent::line_number(input["view_range"].at(1))};
  file.first_line = file.is_whole() ? 0 : file.first_line;
  if (before && !input["forceReadLargeFiles"].boolean()) {
    const bool refused = !input.has("view_range") && is_too_large(event, file.path);
    event.result_bytes = refused ? refusal_bytes : longest_result;
  }
  const bool shows_nothing = event.output.starts_with("File too large to read at once");
  event.truncated = shows_nothing || event.output.starts_with(saved_opening) ||
                    text::contains(event.output, "\n\n[Output truncated. Use view_range=");
  event.can.replace &= !shows_nothing;
  event.files.push_back(std::move(file));
}

std::vector<OwnedFile> files_written(std::string_view tool, const Json& input) {
  if (tool == "apply_patch") {
    return patch::files_of((input.is_string() ? input : input["input"]).view());
  }
  if (tool == "create") {
    return {{.path = input["path"].string(),
             .change = Change::create,
             .edit = Edit::whole_file,
             .added = input["file_text"].string()}};
  }
  return {{.path = input["path"].string(),
           .change = Change::modify,
           .edit = input["old_str"].view().empty() ? Edit::lines : Edit::fragment,
           .added = input["new_str"].string(),
           .removed = input["old_str"].string()}};
}

// A command that fails is still a success of the tool. Only a last line such as
// "<shellId: 0 completed with exit code 3>" tells, and without one the command is still running.
void take_footer(ToolCall& call) {
  OwnedEvent& event = call.event;
  const size_t line = event.output.rfind('\n') + 1;
  const std::string_view last = std::string_view(event.output).substr(line);
  const bool has_ended = last.starts_with('<') && text::contains(last, " with exit code ");
  event.failed = has_ended && !last.ends_with(" exit code 0>");
  event.truncated = !has_ended;
  if (last.starts_with('<') && text::contains(last, "shellId: ")) {
    call.footer = "\n" + std::string(last);
    event.output.resize(line == 0 ? 0 : line - 1);
  }
}

std::string in_shell_of(std::string_view tool, const std::string& command) {
  return tool.ends_with("powershell") ? shell::in_powershell(command) : command;
}

void describe_command(std::string_view tool, const Json& input, bool before, ToolCall& call) {
  OwnedEvent& event = call.event;
  event.kind = before ? EventKind::before_shell : EventKind::after_shell;
  event.command = in_shell_of(tool, input["command"].string());
  const auto read = before ? shell::plain_read(event.command) : std::nullopt;
  event.result_bytes = read && is_too_large(event, read->path) ? preview_bytes : longest_result;
  if (!before && !event.failed) {
    take_footer(call);
  }
}

void describe_search(const Json& input, bool before, OwnedEvent& event) {
  event.kind = before ? EventKind::before_search : EventKind::after_search;
  event.text = input["pattern"].string();
  const Json places = input[input.has("paths") ? "paths" : "path"];
  for (const Json& place : places.empty() ? std::vector{places} : places.items()) {
    event.files.push_back({.path = place.string()});
  }
}

// The preview may end inside a private block, so it is left out if the file held any.
void filter_long_output(const Host& host, ToolCall& call) {
  OwnedEvent& event = call.event;
  event.truncated = true;
  const std::string_view heading = text::lines(event.output).front();
  const std::string path(heading.substr(std::min(heading.find('/'), heading.size())));
  // A command can print such a line too, and must not get another file rewritten by it.
  if (text::contains(platform::file_name_of(path), "-copilot-tool-output-") &&
      agent::filter_saved_output(host, path, event)) {
    call.filtered = heading;
    event.can.replace = false;
  }
}

// What a command prints after its call has returned is no event, unless it has to be filtered.
bool describe_late_output(const Host& host, ToolCall& call) {
  OwnedEvent& event = call.event;
  event.kind = EventKind::after_search;
  event.files = {{.path = ""}};
  event.can.replace = false;
  call.filtered = agent::ask_privacy<privacy::FilterResult>(host, {event.output, "", event.cwd});
  if (event.output.starts_with(saved_opening)) {
    filter_long_output(host, call);
  }
  return call.filtered.has_value();
}

} // namespace

std::optional<ToolCall> tool_call(const Json& payload, const Host& host) {
  const Json input =
      transcript::event_log::arguments_of(Json::object({{"arguments", payload["toolArgs"]}}));
  // Some models get one tool for reading and writing.
  const Json name =
      payload["toolName"] == "str_replace_editor" ? input["command"] : payload["toolName"];
  const std::string_view tool = name.view();
  const bool failed = payload.has("error");
  const bool before = !failed && !payload.has("toolResult");
  // A note before a call would come as a message of its own, so it waits for the result.
  ToolCall call{
      {.can = {.note = !before, .deny = before, .replace = !before && !failed, .withhold = before},
       .failed = failed,
       .cwd = payload["cwd"].string(),
       .output = (failed ? payload["error"] : payload["toolResult"]["textResultForLlm"]).string()}};
  OwnedEvent& event = call.event;
  if (tool == "view") {
    describe_view(input, before, event);
  } else if (text::is_listed(tool, "create edit apply_patch str_replace insert")) {
    event.kind = before ? EventKind::before_write : EventKind::after_write;
    event.files = files_written(tool, input);
  } else if (tool == "bash" || tool == "powershell") {
    describe_command(tool, input, before, call);
  } else if (before && (tool == "write_bash" || tool == "write_powershell")) {
    event.kind = EventKind::before_shell; // What is typed may go to a shell.
    event.command = in_shell_of(tool, text::replace_all(input["input"].view(), "{enter}", "\n"));
    event.can.withhold = false;
  } else if (tool == "grep" || tool == "rg") {
    describe_search(input, before, event);
  } else {
    const bool is_late_output = event.can.replace && text::is_listed(tool, late_output_tools);
    return is_late_output && describe_late_output(host, call) ? std::optional(call) : std::nullopt;
  }
  if (event.kind != EventKind::after_read && event.output.starts_with(saved_opening)) {
    filter_long_output(host, call);
  }
  return call;
}

} // namespace wolf::copilot
