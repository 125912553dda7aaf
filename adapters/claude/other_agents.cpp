// Copilot CLI, Cursor and VS Code run the hooks in Claude Code's settings, and Codex imports them.
// Their tools and answers differ, so only their own adapters can serve them.
#include "adapters/claude/events.hpp"

#include "util/platform/paths.hpp"

namespace wolf::claude {

bool is_from_another_agent(const Json& payload) {
  const Json transcript = payload["transcript_path"];
  const std::string_view name = platform::file_name_of(transcript.view());
  const bool is_codex = payload.has("turn_id") || name.starts_with("rollout-") ||
                        (payload.has("transcript_path") && transcript.is_null());
  if (!is_codex && !payload.has("timestamp") && !payload.has("cursor_version")) {
    return false;
  }
  // A later Claude Code may send such a field too, and must not lose its rules by it. No variable
  // is proof either: an agent that is started from another's shell inherits them.
  const std::string_view projects = platform::parent_of(platform::parent_of(transcript.view()));
  return platform::file_name_of(projects) != "projects" ||
         name != payload["session_id"].string() + ".jsonl";
}

} // namespace wolf::claude
