#include "adapters/codex/results.hpp"

#include "adapters/codex/script.hpp"
#include "adapters/codex/services.hpp"
#include "adapters/common/transcript/tail.hpp"
#include "contracts/output.hpp"
#include "contracts/results.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/programs.hpp"
#include "util/shell/commands.hpp"
#include "util/shell/plain_read.hpp"
#include "util/shell/quoted.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::codex {
namespace {

// Less than this is not worth a look at the transcript or the settings.
constexpr uint64_t least_result_bytes = 1000;
// Codex cuts the middle out of a result from 10,000 tokens of four bytes.
constexpr int64_t usual_output_tokens = 10'000;

constexpr std::string_view stand_in_start = "echo '[openwolf] ";
// Plain words only: Codex matches the user's approval rules against each command of such a line,
// but not against those in a group or beside a redirection.
constexpr std::string_view pipe_start = "set -o pipefail; ";
constexpr std::string_view pipe_joint = " | env 'OPENWOLF_PROJECT_DIR=";

uint32_t output_limit(const Host& host) {
  const int64_t tokens = setting_of(host, "tool_output_token_limit").integer();
  // A command has that limit of its own too, unless the model raises it.
  return static_cast<uint32_t>(
      4 * (tokens > 0 ? std::min(tokens, usual_output_tokens) : usual_output_tokens));
}

struct Request {
  Fate fate = Fate::unknown;
  std::string source{}; // The script, or the call's arguments.
};

// Codex writes the model's call down before it runs. `word` is one that the call must hold.
Request request_behind(const Json& payload, std::string_view word) {
  const std::string_view id = payload["tool_use_id"].view();
  const bool is_scripted = id.starts_with("exec-");
  Request request;
  const auto take = [&](const Json& record) {
    const Json item = record["payload"];
    if (item["type"] == "function_call" && item["call_id"].view() == id) {
      request = {Fate::shown, item["arguments"].string()};
    } else if (item["name"] == "exec" && text::contains(item["input"].view(), word)) {
      request = {fate_in(item["input"].view()), item["input"].string()};
    }
    return request.fate != Fate::unknown || item["type"].view().starts_with("custom_tool_call");
  };
  try {
    transcript::read_tail(payload["transcript_path"].string(),
                          {is_scripted ? R"("custom_tool_call)" : id}, take);
  } catch (const Error&) {
    // Then nothing is known, and the command runs as it is.
  }
  return request;
}

bool is_shown(Fate fate) { return fate == Fate::shown || fate == Fate::shown_in_sum; }

uint64_t size_of_read(const Json& payload, const shell::PlainRead& read) {
  const auto info = platform::file_info(platform::join_path(payload["cwd"].view(), read.path));
  return info ? info->size : 0;
}

// A script shows the result as JSON.
size_t size_in_script(std::string_view output) {
  constexpr size_t frame = 200;
  const auto is_escaped = [](char c) { return c == '"' || c == '\\' || c == '\n' || c == '\t'; };
  return frame + output.size() + static_cast<size_t>(std::ranges::count_if(output, is_escaped));
}

// The sandbox lets a command write to the temporary folder, but not to our records.
std::string kept_output_path(const Json& payload) {
  return text::format(
      "{}/openwolf-{}.out", platform::temporary_folder(),
      text::content_hash(payload["session_id"].string() + payload["tool_use_id"].string()));
}

// The output module cuts it once more, to the same text, and this time keeps the original.
void take_kept_output(const Json& payload, OwnedEvent& event) {
  const std::string path = kept_output_path(payload);
  if (platform::link_info(path).value_or(platform::FileInfo()).type !=
      platform::FileType::regular) {
    return;
  }
  event.output = platform::read_file(path).value_or("");
  platform::try_remove_file(path);
  event.can.replace = true;
  event.truncated = false;
  event.failed = false; // The pipe could not know. Error messages do not pass through it.
}

// One command that ends by itself and changes nothing, and after which a pipe can follow.
bool is_plain_query(const Json& payload, const std::vector<shell::Command>& commands) {
  const std::string_view line = text::trim(payload["tool_input"]["command"].view());
  if (commands.size() != 1 || commands[0].redirected || commands[0].nested ||
      commands[0].words.empty() || line.find_first_of("#\n") != line.npos ||
      std::string_view(";&|\\").find(line.back()) != line.npos) {
    return false;
  }
  if (commands[0].words[0] == "cat") {
    const auto read = shell::plain_read(line);
    return read && size_of_read(payload, *read) > least_result_bytes;
  }
  const auto acts = [](const std::string& word) {
    return text::is_listed(word, "-delete -exec -execdir -ok -x -X --exec --exec-batch");
  };
  return text::is_listed(commands[0].words[0], "rg grep egrep fgrep find fd ls tree du git") &&
         std::ranges::none_of(commands[0].words, acts);
}

// Whether the sandbox lets our program run and keep the output, and the user is not asked about it.
bool turn_allows_pipe(const Json& payload) {
  Json turn;
  transcript::read_tail(payload["transcript_path"].string(), {R"("turn_context")"},
                        [&](const Json& record) {
                          turn = record["type"] == "turn_context" ? record["payload"] : Json();
                          return !turn.is_null();
                        });
  const std::string_view sandbox = turn["sandbox_policy"]["type"].view();
  const std::string access = turn["permission_profile"]["file_system"].dump();
  return turn["approval_policy"] != "untrusted" &&
         (sandbox == "danger-full-access" ||
          (sandbox == "workspace-write" && text::contains(access, R"("root")") &&
           !text::contains_any(access, R"("deny"|"none")")));
}

// `pipefail` passes the command's exit code on.
bool has_pipefail(const Request& request) {
  const std::string shell = platform::environment("SHELL");
  return (shell.empty() || shell.ends_with("bash") || shell.ends_with("zsh")) &&
         !text::contains_any(request.source, R"(shell"|shell:)");
}

} // namespace

void describe_result(const Host& host, const Json& payload, OwnedEvent& event) {
  const bool before = event.kind == EventKind::before_shell;
  event.result_bytes = 4 * usual_output_tokens;
  if (text::contains(payload["tool_input"]["command"].view(), pipe_joint) && !before) {
    take_kept_output(payload, event);
  }
  const auto read = event.can.replace ? std::nullopt : shell::plain_read(event.command);
  const uint64_t size = !before ? event.output.size() : read ? size_of_read(payload, *read) : 0;
  if (size <= least_result_bytes) {
    return;
  }
  event.result_bytes = output_limit(host);
  if (!read || read->first_line > 1 || read->last_line != 0) {
    return;
  }
  const Fate fate = request_behind(payload, platform::file_name_of(read->path)).fate;
  event.can.withhold = before && is_shown(fate);
  event.truncated |= !before && fate != Fate::unknown &&
                     (fate != Fate::shown || size_in_script(event.output) > event.result_bytes);
}

std::string stand_in_command(const Host& host, const Json& payload, std::string_view denial) {
  const std::string command = "echo " + shell::quoted(denial);
  const std::string_view id = payload["tool_use_id"].view();
  return !id.empty() && is_stand_in(command) &&
                 find_last<host::Withholding>(host.session(), {.key = id})
             ? command
             : "";
}

bool is_stand_in(std::string_view command) {
  if (!command.starts_with(stand_in_start)) {
    return false;
  }
  const std::vector<shell::Command> commands = shell::parse(command);
  return commands.size() == 1 && !commands[0].redirected;
}

std::string cutting_command(const Host& host, const Json& payload) try {
  const std::string command(text::trim(payload["tool_input"]["command"].view()));
  const std::vector<shell::Command> commands = shell::parse(command);
  if (!is_plain_query(payload, commands)) {
    return "";
  }
  const std::vector<std::string> arguments = call<output::Pipe>(
      host, {.command = command, .keep = kept_output_path(payload), .limit = output_limit(host)});
  const std::string program = platform::home_folder() + "/.openwolf/bin/openwolf";
  if (arguments.empty() || !platform::is_file(program)) {
    return "";
  }
  // The user is asked about a command that leaves the sandbox, unless a rule allows all of it.
  const Request request = request_behind(payload, commands[0].words[0]);
  if (!is_shown(request.fate) || text::contains(request.source, "sandbox_permissions") ||
      !has_pipefail(request) || !turn_allows_pipe(payload)) {
    return "";
  }
  std::string line =
      text::format("{}{}{}{} {}", pipe_start, command, pipe_joint,
                   shell::quoted(host.project_root()).substr(1), shell::quoted(program));
  for (const std::string& argument : arguments) {
    line += " " + shell::quoted(argument);
  }
  return line;
} catch (const Error&) {
  return ""; // The output module is switched off, or a file cannot be read.
}

std::string_view uncut_command(std::string_view command) {
  const size_t end = text::find(command, pipe_joint);
  return command.starts_with(pipe_start) && end != text::npos
             ? command.substr(0, end).substr(std::min(end, pipe_start.size()))
             : command;
}

} // namespace wolf::codex
