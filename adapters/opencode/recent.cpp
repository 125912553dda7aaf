#include "adapters/common/transcript/recent.hpp"
#include "adapters/opencode/services.hpp"
#include "util/platform/files.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <functional>

namespace wolf::opencode {
namespace {

constexpr size_t most_sessions = 3;
constexpr std::string_view known_tools =
    "bash shell read write edit multiedit patch grep glob list lsp task subagent skill question "
    "todowrite todoread webfetch websearch codesearch batch execute invalid";

// A fork's copies of prompts fired no hook in it, and neither does the prompt of a compaction.
constexpr const char* session_sql = R"(
  SELECT json_object('folder', directory, 'version', version,
    'prompt', (SELECT max(prompt.time_created) FROM message AS reply
       JOIN message AS prompt ON prompt.id = iif(json_valid(reply.data), reply.data ->> 'parentID', NULL)
       WHERE reply.session_id = ?1 AND prompt.time_created >= session.time_created
         AND EXISTS (SELECT 1 FROM part WHERE message_id = prompt.id AND json_valid(part.data)
                       AND part.data ->> 'type' = 'text' AND part.data ->> 'synthetic' IS NOT 1)),
    'tools', (SELECT json_group_array(DISTINCT data ->> 'tool') FROM part
       WHERE json_valid(data) AND data ->> '$.state.status' = 'completed' AND message_id IN (
         SELECT id FROM message WHERE session_id = ?1 ORDER BY time_created DESC LIMIT 200)))
  FROM session WHERE id = ?1)";

// Only a call that completed shows that the tool exists, since a model may make up a name.
constexpr const char* session_sql_2 = R"(
  SELECT json_object('folder', directory, 'version', version,
    'prompt', (SELECT max(time_created) FROM session_message
       WHERE session_id = ?1 AND type = 'user' AND time_created >= session_v2.time_created
         AND seq < (SELECT max(seq) FROM session_message WHERE session_id = ?1 AND type = 'assistant')),
    'tools', (SELECT json_group_array(DISTINCT value ->> 'name')
       FROM (SELECT data FROM session_message WHERE session_id = ?1 AND type = 'assistant'
               AND json_valid(data) ORDER BY seq DESC LIMIT 200) AS reply,
            json_each(reply.data, '$.content')
       WHERE json_valid(value) AND value ->> '$.state.status' = 'completed'))
  FROM session_v2 WHERE id = ?1)";

// An MCP server's tool is SERVER_TOOL, and one of the user's own is named after its file.
bool is_added_by_user(const std::string& tool, const std::string& root) {
  for (const std::string& folder : {root + "/.opencode", config_folder(platform::home_folder())}) {
    for (const char* kind : {"tool", "tools"}) {
      const std::string stem = text::format("{}/{}/{}", folder, kind, tool);
      if (platform::is_file(stem + ".ts") || platform::is_file(stem + ".js")) {
        return true;
      }
    }
  }
  return tool.find_first_of("_-") != std::string::npos;
}

agent::RecentSessions::Session session_in(const Json& row, const std::string& root) {
  agent::RecentSessions::Session session{.folder = row["folder"].string(),
                                         .version = row["version"].string(),
                                         .last_prompt = row["prompt"].integer()};
  for (const Json& name : row["tools"].items()) {
    if (const std::string tool = name.string();
        !tool.empty() && !text::is_listed(tool, known_tools) && !is_added_by_user(tool, root)) {
      session.unknown_tools.push_back(tool);
    }
  }
  return session;
}

} // namespace

agent::RecentSessions::Reply recent_sessions(const Database& database,
                                             const agent::RecentSessions::Request& request) {
  agent::RecentSessions::Reply reply{.tested_version = "2.2.5"};
  for (const char* package : {"opencode-ai", "@opencode/cli"}) {
    reply.installed_version += transcript::npm_version("opencode", package);
  }
  auto listed = list_transcripts(database, {.root = request.root}).transcripts;
  std::ranges::sort(listed, std::greater(), &agent::ListTranscripts::Item::modified);
  listed.resize(std::min(listed.size(), most_sessions));
  for (const agent::ListTranscripts::Item& each : listed) {
    for (const Json& row : database.rows(
             database.is_version_2(each.session) ? session_sql_2 : session_sql, {each.session})) {
      reply.sessions.push_back(session_in(row, request.root));
    }
  }
  return reply;
}

} // namespace wolf::opencode
