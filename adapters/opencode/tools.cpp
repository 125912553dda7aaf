#include "adapters/opencode/events.hpp"

#include "adapters/common/agent/payload.hpp"
#include "adapters/common/patch/patch.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"

#include <algorithm>

namespace wolf::opencode {
namespace {

// Models often spell this default out when they want the whole file.
constexpr uint32_t default_read_limit = 2000;
// A read stops at this many bytes or lines. Of a command's output only so much of the end stays,
// unless the user's `tool_output` says otherwise.
constexpr uint32_t longest_result = 50U << 10U;
constexpr uint32_t most_result_lines = 2000;
// A read puts a number, a colon and a space before each line.
constexpr uint32_t tokens_per_line_number = 3;
// The only sign that a long line was cut.
constexpr std::string_view cut_line_mark = "... (line truncated to ";

enum class Stage : uint8_t { before, done, failed };

struct ToolCall {
  Stage stage;
  std::string tool;
  std::string id;
  Json arguments;
  Json result; // {output, metadata}; null unless the call is done.
  std::string error;
};

std::optional<ToolCall> call_of(const Json& payload) {
  const Json input = payload["input"];
  const auto call = [](Stage stage, const Json& names, Json arguments, Json result = {}) {
    return ToolCall{stage,
                    names["tool"].string(),
                    names["callID"].string(),
                    std::move(arguments),
                    std::move(result),
                    names["state"]["error"].string()};
  };
  if (payload["hook"] == "tool.execute.before") {
    return call(Stage::before, input, payload["output"]["args"]);
  }
  if (payload["hook"] == "tool.execute.after") {
    return call(Stage::done, input, input["args"], payload["output"]);
  }
  const Json part = input["event"]["properties"]["part"];
  if (part["state"]["status"] == "error") {
    return call(Stage::failed, part, part["state"]["input"]);
  }
  return std::nullopt;
}

OwnedFile lines_asked_for(const Json& arguments) {
  OwnedFile file{.path = arguments["filePath"].string()};
  const uint32_t first = std::max(agent::line_number(arguments["offset"]), 1U);
  const uint32_t limit = agent::line_number(arguments["limit"]);
  const bool limited = limit > 0 && limit != default_read_limit;
  if (first > 1 || limited) {
    file.first_line = first;
    file.last_line = limited ? first + limit - 1 : 0;
  }
  return file;
}

void describe_lines_shown(const Json& display, OwnedFile& file, OwnedEvent& event) {
  const uint32_t first = agent::line_number(display["lineStart"]);
  const uint32_t last = agent::line_number(display["lineEnd"]);
  const bool more = display["truncated"].boolean();
  const int64_t result_tokens = text::estimate_tokens(event.output);
  event.output = display["text"].string();
  event.framing_tokens = static_cast<uint32_t>(
      std::max<int64_t>(result_tokens - text::estimate_tokens(event.output), 0));
  event.truncated = (more && (file.last_line == 0 || last < file.last_line)) ||
                    text::contains(event.output, cut_line_mark);
  const bool whole = first <= 1 && !more;
  file.first_line = whole ? 0 : first;
  file.last_line = whole ? 0 : last;
}

void describe_read(const ToolCall& call, OwnedEvent& event) {
  OwnedFile file = lines_asked_for(call.arguments);
  if (const Json display = call.result["metadata"]["display"]; display["type"] == "file") {
    describe_lines_shown(display, file, event);
  } else if (call.stage == Stage::done) {
    // An image or a PDF: the model was not shown the file's text.
    event.truncated = true;
    event.can.replace = false;
  }
  event.files.push_back(std::move(file));
}

std::vector<OwnedFile> files_written(const ToolCall& call) {
  const Json& arguments = call.arguments;
  if (call.tool == "apply_patch") {
    return patch::files_of(arguments["patchText"].view());
  }
  if (call.tool == "write") {
    return {{.path = arguments["filePath"].string(),
             .change = call.result["metadata"]["exists"] == false ? Change::create : Change::modify,
             .edit = Edit::whole_file,
             .added = arguments["content"].string()}};
  }
  return {agent::edit_of(arguments["filePath"], arguments["oldString"], arguments["newString"],
                         arguments["replaceAll"])};
}

void describe_shell(const ToolCall& call, OwnedEvent& event) {
  event.command = call.arguments["command"].string();
  if (const std::string folder = call.arguments["workdir"].string(); !folder.empty()) {
    event.cwd = platform::join_path(event.cwd, folder);
  }
  if (call.stage == Stage::done) {
    // A command that timed out or was interrupted has no exit code.
    const Json metadata = call.result["metadata"];
    event.failed = metadata["exit"] != 0;
    event.truncated = metadata["truncated"].boolean();
  }
}

void limit_output(const Json& chosen, OwnedEvent& event) {
  const auto limit = [](const Json& value, uint32_t usual) {
    return value.integer() > 0
               ? static_cast<uint32_t>(std::min<int64_t>(value.integer(), UINT32_MAX))
               : usual;
  };
  event.result_bytes = limit(chosen["max_bytes"], longest_result);
  event.result_lines = limit(chosen["max_lines"], most_result_lines);
}

std::string numbered(const std::vector<std::string_view>& lines, uint32_t first) {
  std::string result;
  for (const std::string_view line : lines) {
    result.append(text::format("{}{}: ", result.empty() ? "" : "\n", first++)).append(line);
  }
  return result;
}

} // namespace

std::optional<OwnedEvent> tool_event(const Json& payload, const std::string& directory) {
  const std::optional<ToolCall> call = call_of(payload);
  if (!call) {
    return std::nullopt;
  }
  const bool before = call->stage == Stage::before;
  const bool done = call->stage == Stage::done;
  // Before a tool, only an exception reaches the model. Version 1 tells of a failure too late for
  // any answer.
  OwnedEvent event{.can = {.note = done || (!before && is_version_2(payload)),
                           .deny = before,
                           .replace = done,
                           .withhold = before},
                   .failed = call->stage == Stage::failed,
                   .call_id = call->id,
                   .cwd = directory,
                   .output = done ? call->result["output"].string() : call->error};
  // Afterwards the result itself is what the model is shown.
  if (before) {
    limit_output(call->tool == "bash" ? payload["limits"] : Json(), event);
  }
  if (call->tool == "read") {
    // The same tool lists folders.
    if (platform::is_folder(platform::join_path(directory, call->arguments["filePath"].view()))) {
      return std::nullopt;
    }
    event.kind = before ? EventKind::before_read : EventKind::after_read;
    event.framing_per_line = tokens_per_line_number;
    describe_read(*call, event);
  } else if (call->tool == "grep") {
    event.kind = before ? EventKind::before_search : EventKind::after_search;
    event.text = call->arguments["pattern"].string();
    event.files = {{.path = call->arguments["path"].string()}};
  } else if (call->tool == "bash") {
    event.kind = before ? EventKind::before_shell : EventKind::after_shell;
    describe_shell(*call, event);
  } else if (call->tool == "write" || call->tool == "edit" || call->tool == "apply_patch") {
    event.kind = before ? EventKind::before_write : EventKind::after_write;
    event.can.replace = false;
    event.files = files_written(*call);
  } else {
    return std::nullopt;
  }
  return event;
}

std::string result_holding(const Json& result, std::string_view text) {
  const Json display = result["metadata"]["display"];
  if (display["type"] != "file") {
    return std::string(text);
  }
  const uint32_t first = agent::line_number(display["lineStart"]);
  const std::string shown = numbered(text::split(display["text"].view(), '\n'), first);
  std::string output = result["output"].string();
  const size_t at = text::find(output, shown);
  // Another plugin has rewritten the result, so no part of it is known to be safe.
  if (at == std::string::npos) {
    return std::string(text);
  }
  return output.replace(at, shown.size(), numbered(text::lines(text), first));
}

} // namespace wolf::opencode
