#include "adapters/common/transcript/steps.hpp"
#include "adapters/opencode/services.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"

namespace wolf::opencode {
namespace {

namespace kind = steps::kind;
namespace subject = steps::subject;
using transcript::StepPage;

constexpr size_t messages_per_page = 500;

// Only the sizes of texts leave the database. A message that is older than its session was copied
// there by a fork.
constexpr const char* steps_sql = R"(
  SELECT json_object('id', id, 'time', time_created, 'subagent', subagent, 'role', data ->> 'role',
    'model', data ->> 'modelID', 'tokens', data -> 'tokens', 'summary', data -> 'summary' = 'true',
    'parts', (SELECT json_group_array(json(fields)) FROM (
       SELECT json_object('id', id, 'tool', data ->> 'tool', 'synthetic', data ->> 'synthetic',
         'path', data ->> '$.state.input.filePath', 'text', length(data ->> 'text'),
         'input', length(data -> '$.state.input'),
         'output', length(coalesce(data ->> '$.state.output', data ->> '$.state.error'))) AS fields
       FROM part WHERE message_id = message.id AND length(data) < 16777216 AND json_valid(data)
       ORDER BY id)))
  FROM (SELECT message.id, message.time_created, parent_id IS NOT NULL AS subagent,
          iif(json_valid(data), data, '{}') AS data
        FROM session JOIN message ON session_id = session.id
        WHERE session.id = ?1 AND message.time_created >= session.time_created
          AND (message.time_created, message.id) > (CAST(?2 AS INTEGER), ?3)
        ORDER BY message.time_created, message.id LIMIT ?4) AS message)";

// Version 2's messages in the same shape. What OpenCode or we have added counts as a synthetic part
// of a prompt. A reply that failed has no usage, where version 1 has zeros.
constexpr const char* steps_sql_2 = R"(
  SELECT json_object('id', id, 'time', time_created, 'subagent', subagent,
    'role', CASE WHEN data = '{}' THEN NULL
                 WHEN type IN ('assistant', 'compaction') THEN 'assistant' ELSE 'user' END,
    'model', data ->> '$.model.id', 'tokens', json(coalesce(data -> 'tokens', '{"input":0}')),
    'summary', type = 'compaction' AND data ->> 'status' = 'completed',
    'parts', json(iif(type = 'assistant',
      (SELECT json_group_array(json(fields)) FROM (
         SELECT json_object('id', message.id || '/' || (part ->> 'id'), 'tool', part ->> 'name',
           'path', iif(part ->> 'name' IN ('grep', 'glob'), NULL, part ->> '$.state.input.path'),
           'text', length(part ->> 'text'), 'input', length(part -> '$.state.input'),
           'output', coalesce(length(part ->> '$.state.error.message'),
             (SELECT sum(length(iif(json_valid(value), value ->> 'text', '')))
              FROM json_each(part, '$.state.content')))) AS fields
         FROM (SELECT key, value AS part FROM json_each(message.data, '$.content')
               UNION ALL SELECT ordinal, data FROM split_part WHERE message_id = message.id)
         WHERE length(part) < 16777216 AND json_valid(part) ORDER BY key)),
      json_array(
        json_object('synthetic', type <> 'user', 'text',
          length(coalesce(data ->> 'text', data ->> 'summary', data ->> '$.output.output'))),
        json_object('synthetic', 1, 'text', length(data ->> '$.metadata.openwolf'))))))
  FROM (SELECT message.id, type, message.time_created, parent_id IS NOT NULL AS subagent,
          iif(json_valid(data), data, '{}') AS data
        FROM session_v2 AS session JOIN session_message AS message ON session_id = session.id
        WHERE session.id = ?1 AND message.time_created >= session.time_created
          AND seq > coalesce((SELECT seq FROM session_message WHERE id = ?3), -1)
        ORDER BY seq LIMIT ?4) AS message)";

const char* subject_of(std::string_view tool) {
  return transcript::subject_among(tool, {{subject::read, "read"},
                                          {subject::search, "grep glob list"},
                                          {subject::shell, "bash shell"},
                                          {subject::write, "write apply_patch patch"},
                                          {subject::edit, "edit"},
                                          {subject::subagent, "task subagent"},
                                          {subject::guidance, "question skill plan_exit"}});
}

void add_parts(const Json& message, StepPage& page) {
  for (const Json& part : message["parts"].items()) {
    if (part["tool"].is_string()) {
      page.add({.kind = kind::call,
                .subject = subject_of(part["tool"].view()),
                .id = part["id"].string(),
                .name = part["path"].string(),
                .characters = part["input"].integer()});
      page.add({.kind = kind::result,
                .id = part["id"].string(),
                .characters = part["output"].integer()});
    } else if (message["role"] == "user") {
      page.add_text(part["synthetic"] == 1 ? subject::notice : subject::prompt,
                    part["text"].integer());
    } else {
      page.add_text(subject::answer, part["text"].integer());
    }
  }
}

bool take_message(const Json& message, StepPage& page) {
  page.context = message["subagent"] == 1 ? "subagent" : "";
  const bool is_reply = message["role"] == "assistant";
  if (message["role"] == "user" || (is_reply && page.add_reply(usage_of(message)))) {
    add_parts(message, page);
  }
  if (is_reply && message["summary"] == 1) {
    page.add({.kind = kind::compaction});
  }
  return message["role"] == "user" || (is_reply && message["tokens"]["input"].is_number());
}

bool holds_sessions(const Database& database) {
  return platform::read_file_start(database.path(), 15) == "SQLite format 3" &&
         ((database.has_table("session") && database.has_table("message") &&
           database.has_table("part")) ||
          (database.has_table("session_v2") && database.has_table("session_message")));
}

} // namespace

steps::Read::Reply read_steps(const Database& database, const steps::Read::Request& request) {
  StepPage page;
  page.can_trim = true;
  page.recognised = !request.session.empty() || holds_sessions(database);
  if (!page.recognised) {
    return page;
  }
  if (request.cursor.is_null()) {
    for (const Json& session : database.joined_rows(
             "SELECT json_object('id', id) FROM any_session WHERE ?1 IN ('', parent_id) "
             "GROUP BY id ORDER BY id",
             {request.session})) {
      page.related.push_back({.path = request.path, .session = session["id"].string()});
    }
  }
  const std::vector<Json> messages =
      database.joined_rows(database.is_version_2(request.session) ? steps_sql_2 : steps_sql,
                           {request.session, text::format("{}", request.cursor["time"].integer()),
                            request.cursor["id"].string(), text::format("{}", messages_per_page)});
  for (const Json& message : messages) {
    page.malformed += take_message(message, page) ? 0 : 1;
    page.cursor = Json::object({{"time", message["time"]}, {"id", message["id"]}});
  }
  page.more = messages.size() == messages_per_page;
  return page;
}

} // namespace wolf::opencode
