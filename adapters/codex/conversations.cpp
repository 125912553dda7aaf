#include "adapters/codex/services.hpp"

#include "adapters/codex/events.hpp"
#include "adapters/codex/results.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/typed.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

namespace wolf::codex {
namespace {

using transcript::Entry;

Entry spoken(bool is_user, const Json& content) {
  Entry entry{{.role = is_user ? "user" : "assistant"}};
  for (const std::string& part : transcript::texts_in(content)) {
    entry.add_text(is_user ? users_words(part) : part);
  }
  return entry;
}

Entry execution_entry(const Json& item) {
  Entry entry;
  const std::vector<std::string> words = transcript::texts_in(item["command"]);
  const bool is_script = words.size() == 3 && (words[1] == "-lc" || words[1] == "-c");
  const std::string command = is_script ? words[2] : text::join(words, " ");
  entry.add_command(is_stand_in(command) ? "" : unfiltered_command(uncut_command(command)));
  for (const Json& parsed : item["parsed_cmd"].items()) {
    if (parsed["type"] == "read" && !parsed["path"].view().empty()) {
      entry.add_file(platform::join_path(path_of_url(item["cwd"].view()), parsed["path"].view()));
    }
  }
  return entry;
}

Entry item_entry(const Json& item) {
  const std::string_view type = item["type"].view();
  if (type == "UserMessage" || type == "AgentMessage") {
    return spoken(type == "UserMessage", item["content"]);
  }
  if (type == "CommandExecution") {
    return execution_entry(item);
  }
  Entry entry;
  if (type == "FileChange") {
    for (const auto& [path, change] : item["changes"].members()) {
      entry.add_file(path);
      entry.add_file(change["move_path"].view());
    }
  }
  return entry;
}

// The new history holds the summary, and as many of the user's messages as fit.
Entry compaction_entry(const Json& payload) {
  Entry entry;
  entry.compacts = true;
  entry.carried = payload["message"].string();
  for (const Json& item : payload["replacement_history"].items()) {
    entry.carried += "\n" + text::join(transcript::texts_in(item["content"]), "\n");
  }
  return entry;
}

// Events hold what was said. Response items repeat it among injected context, so they count only
// in a file that has no events, as Codex never writes one.
Entry entry_of(const Json& record, Json& state) {
  const Json payload = record["payload"];
  const std::string_view type = payload["type"].view();
  if (!state.has("events") && (record["type"] == "event_msg" || payload.has("cli_version"))) {
    state.set("events", true);
  }
  if (record["type"] == "compacted") {
    return compaction_entry(payload);
  }
  if (type == "item_completed") {
    return item_entry(payload["item"]);
  }
  if (type == "user_message" || type == "agent_message") { // As earlier versions wrote them.
    return record["type"] == "event_msg" ? spoken(type == "user_message", payload["message"])
                                         : Entry();
  }
  const std::string_view role = payload["role"].view();
  if (!state.has("events") && (role == "user" || role == "assistant")) {
    return spoken(role == "user", payload["content"]);
  }
  return {};
}

} // namespace

std::string users_words(std::string_view prompt) {
  constexpr std::string_view request = "## My request for Codex:";
  if (const size_t at = text::find(prompt, request);
      at != text::npos && text::trim_start(prompt).starts_with("# ")) {
    prompt.remove_prefix(at + request.size()); // An editor puts its open files before it.
  }
  return prompt.starts_with("# AGENTS.md instructions")
             ? ""
             : transcript::without_wrappers(
                   prompt, {"environment_context", "user_instructions", "turn_aborted", "skill",
                            "subagent_notification", "user_shell_command", "hook_prompt"});
}

agent::ReadTranscript::Reply read_transcript(const agent::ReadTranscript::Request& request) {
  return transcript::read_entries(request, entry_of);
}

bool is_subagent(const Json& meta) {
  return meta["parent_thread_id"].is_string() || meta["source"].has("subagent");
}

agent::ListTranscripts::Reply list_transcripts(const agent::ListTranscripts::Request& request) {
  transcript::Listing listing(request);
  const std::string home = transcript::agent_folder("CODEX_HOME", ".codex");
  for (const char* folder : {"/sessions", "/archived_sessions"}) {
    for (const std::string& path : transcript::files_in(home + folder, 3)) {
      const Json meta = transcript::first_record(path)["payload"];
      if (!is_subagent(meta) && listing.covers(meta["cwd"].view())) {
        listing.add(meta[meta.has("id") ? "id" : "session_id"].view(), path);
      }
    }
  }
  return listing.answer();
}

} // namespace wolf::codex
