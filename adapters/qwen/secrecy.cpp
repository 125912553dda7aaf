// Qwen lets a hook replace only the result of a call that worked, and then shows it as an error.
#include "adapters/qwen/events.hpp"

#include "adapters/common/agent/private_text.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/shell/plain_read.hpp"
#include "util/text/strings.hpp"

namespace wolf::qwen {
namespace {

bool cannot_fail(const Json& payload, const OwnedEvent& event) {
  const std::optional<shell::PlainRead> read = shell::plain_read(event.command);
  return read && payload["tool_name"] == "run_shell_command" &&
         !payload["tool_input"]["is_background"].boolean() &&
         platform::is_file(platform::join_path(event.cwd, read->path));
}

// Empty unless the result was too long. A command's own output never comes first in a result.
std::string saved_file(const Json& payload) {
  constexpr std::string_view opening = "Tool output was too large and has been truncated.\n"
                                       "The full output has been saved to: ";
  const std::string_view result = payload["tool_response"]["llmContent"].view();
  return result.starts_with(opening)
             ? std::string(text::lines(result.substr(opening.size(), 4096)).at(0))
             : "";
}

} // namespace

Secrecy secrecy_for(const Host& host, const Json& payload, OwnedEvent& event) {
  if (event.kind == EventKind::before_shell) {
    return {.denial = cannot_fail(payload, event) ? "" : agent::objection_to(host, event)};
  }
  if (!event.can.replace) {
    return {};
  }
  if (event.kind == EventKind::after_shell || event.kind == EventKind::after_search) {
    agent::filter_saved_output(host, saved_file(payload), event);
  }
  if (event.kind == EventKind::after_shell) {
    // The model may run a command again that seems to have failed, so no other output is cut.
    event.can.replace =
        shell::plain_read(event.command) ||
        agent::ask_privacy<privacy::FilterResult>(host, {event.output, event.command, event.cwd});
  } else if (event.kind != EventKind::after_search &&
             !agent::private_note_at(host, event.files.front().path, event.cwd).empty()) {
    // After a compaction Qwen sends the files of the last calls again, whole, unless they failed.
    return {.result = event.output};
  }
  return {};
}

} // namespace wolf::qwen
