#include "adapters/qwen/services.hpp"

#include "adapters/common/agent/payload.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/recent.hpp"
#include "adapters/qwen/events.hpp"
#include "util/platform/files.hpp"
#include "util/platform/process.hpp"
#include "util/text/strings.hpp"

namespace wolf::qwen {
namespace {

constexpr std::string_view known_tools =
    "read_file write_file edit notebook_edit grep_search glob list_directory run_shell_command "
    "monitor exec agent list_agents send_message create_sub_session skill tool_call tool_search "
    "read_mcp_resource todo_write save_memory enter_plan_mode exit_plan_mode ask_user_question "
    "web_fetch web_search lsp zoom_image image_gen display_image cron_create cron_list cron_delete "
    "loop_wakeup task_stop task_create task_update task_list team_create team_delete "
    "team_plan_approval request_shutdown structured_output enter_worktree exit_worktree workflow "
    "artifact record_artifact record_source report_findings get_goal update_goal propose_goal";

// Notifications and scheduled prompts have a subtype of their own.
bool is_users(const Json& record) {
  return record["type"] == "user" && !record["isSidechain"].boolean() &&
         (!record.has("subtype") || record["subtype"] == "mid_turn_user_message");
}

transcript::Entry entry_in(const Json& record, Json& /*state*/) {
  transcript::Entry entry;
  const Json parts = record["message"]["parts"];
  const std::string said = text::join(transcript::texts_in(parts), "\n");
  if (is_users(record)) {
    const Json shown = record["systemPayload"]["displayText"];
    entry.role = "user";
    const std::string words = users_words(shown.is_string() ? shown.view() : said);
    entry.add_text(agent::is_our_own(words) ? "" : words);
  } else if (record["type"] == "assistant" && !record["isSidechain"].boolean()) {
    entry.add_text(said);
    for (const Json& part : parts.items()) {
      if (const Json call = part["functionCall"]; !call["name"].view().starts_with("mcp__")) {
        entry.add_command(call["args"]["command"].view());
        entry.add_file(call["args"]["file_path"].view());
      }
    }
  } else if (record["subtype"] == "chat_compression") {
    entry.compacts = true;
    for (const Json& message : record["systemPayload"]["compressedHistory"].items()) {
      entry.carried += text::join(transcript::texts_in(message["parts"]), "\n") + "\n";
    }
  }
  return entry;
}

transcript::Sighting see(const Json& record, const std::string& /*path*/) {
  transcript::Sighting seen{.folder = record["cwd"].string(),
                            .version = record["version"].string(),
                            .is_prompt = is_users(record) && !record.has("subtype"),
                            .is_reply = record["type"] == "assistant"};
  for (const Json& part : record["message"]["parts"].items()) {
    if (const Json tool = part["functionCall"]["name"]; !tool.view().starts_with("mcp__")) {
      seen.tools.push_back(tool.string());
    }
  }
  return seen;
}

} // namespace

agent::ReadTranscript::Reply read_transcript(const agent::ReadTranscript::Request& request) {
  return transcript::read_entries(request, entry_in);
}

agent::ListTranscripts::Reply list_transcripts(const agent::ListTranscripts::Request& request) {
  transcript::Listing listing(request);
  const std::string moved = platform::environment("QWEN_RUNTIME_DIR");
  const std::string projects = (moved.empty() ? user_folder() : moved) + "/projects/";
  for (const platform::FolderEntry& entry : platform::list_folder(projects)) {
    for (const std::string& path : transcript::files_in(projects + entry.name + "/chats")) {
      const Json first = transcript::first_record(path, {R"("cwd")"});
      if (first["sessionId"].is_string() && listing.covers(first["cwd"].view())) {
        listing.add(first["sessionId"].view(), path);
      }
    }
  }
  return listing.answer();
}

agent::RecentSessions::Reply recent_sessions(const agent::RecentSessions::Request& request) {
  return {.tested_version = "0.24.4",
          .installed_version = transcript::npm_version("qwen", "@qwen-code/qwen-code"),
          .sessions =
              transcript::recent_sessions(list_transcripts({request.root}), known_tools, see)};
}

} // namespace wolf::qwen
