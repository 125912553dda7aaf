// Finds Copilot's sessions, and tells what the latest have done.
#include "adapters/copilot/services.hpp"

#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/event_log.hpp"
#include "adapters/common/transcript/recent.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"

namespace wolf::copilot {
namespace {

constexpr std::string_view known_tools =
    "view create edit apply_patch str_replace_editor grep rg glob bash read_bash write_bash "
    "stop_bash list_bash powershell read_powershell write_powershell stop_powershell "
    "list_powershell task read_agent write_agent list_agents skill sql session_store_sql ask_user "
    "exit_plan_mode task_complete report_intent update_todo show_file store_memory vote_memory lsp "
    "web_fetch web_search tool_search_tool fetch_copilot_cli_documentation";

transcript::Sighting see(const Json& record, const std::string& /*path*/) {
  const Json data = record["data"];
  transcript::Sighting seen{.is_prompt = !transcript::event_log::prompt_in(record).empty(),
                            .is_reply = record["type"] == "assistant.message"};
  if (record["type"] == "session.start") {
    seen.folder = data["context"]["cwd"].string();
    seen.version = data["copilotVersion"].string();
  }
  for (const Json& call : data["toolRequests"].items()) {
    if (!call.has("mcpServerName")) {
      seen.tools.push_back(call["name"].string());
    }
  }
  return seen;
}

} // namespace

std::string log_of(std::string_view session) {
  return text::format("{}/session-state/{}/events.jsonl", user_folder(), session);
}

agent::ListTranscripts::Reply list_transcripts(const agent::ListTranscripts::Request& request) {
  transcript::Listing listing(request);
  for (const platform::FolderEntry& entry :
       platform::list_folder(user_folder() + "/session-state")) {
    const std::string path = log_of(entry.name);
    if (platform::is_file(path) &&
        listing.covers(transcript::first_record(path)["data"]["context"]["cwd"].view())) {
      listing.add(entry.name, path);
    }
  }
  return listing.answer();
}

agent::RecentSessions::Reply recent_sessions(const agent::RecentSessions::Request& request) {
  return {.tested_version = "1.0.102",
          .installed_version = transcript::npm_version("copilot", "@github/copilot"),
          .sessions =
              transcript::recent_sessions(list_transcripts({request.root}), known_tools, see)};
}

} // namespace wolf::copilot
