#include "adapters/common/transcript/recent.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/gemini/events.hpp"
#include "adapters/gemini/services.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

namespace wolf::gemini {
namespace {

constexpr std::string_view tested_version = "0.72.0";
constexpr std::string_view known_tools =
    "activate_skill ask_user complete_task enter_plan_mode exit_plan_mode get_internal_docs glob "
    "google_web_search grep_search invoke_agent list_background_processes list_directory "
    "list_mcp_resources read_background_output read_file read_many_files read_mcp_resource replace "
    "run_shell_command save_memory search_file_content tracker_add_dependency tracker_create_task "
    "tracker_get_task tracker_list_tasks tracker_update_task tracker_visualize update_topic "
    "web_fetch write_file write_todos";

// No record tells the version.
transcript::Sighting sighting_in(const Json& record, const std::string& path) {
  transcript::Sighting seen{.is_reply = record["type"] == "gemini" && record.has("tokens")};
  if (record.has("projectHash")) {
    seen.folder = text::trim(text::without_bom(
        overhead::content_of(platform::normal_path(path + "/../../.project_root"))));
  }
  seen.is_prompt = record["type"] == "user" &&
                   !users_words(text::join(transcript::texts_in(record["content"]), "")).empty();
  for (const Json& call : record["toolCalls"].items()) {
    if (!call["name"].view().starts_with("mcp_")) {
      seen.tools.push_back(call["name"].string());
    }
  }
  return seen;
}

} // namespace

agent::RecentSessions::Reply recent_sessions(const agent::RecentSessions::Request& request) {
  return {.tested_version = std::string(tested_version),
          .installed_version = transcript::npm_version("gemini", "@google/gemini-cli"),
          .sessions = transcript::recent_sessions(list_transcripts({.root = request.root}),
                                                  known_tools, sighting_in)};
}

} // namespace wolf::gemini
