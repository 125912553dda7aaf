#include "adapters/opencode/services.hpp"

#include "adapters/common/patch/patch.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/typed.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::opencode {
namespace {

using transcript::Entry;

constexpr size_t messages_per_call = 200;

// From the cursor's own message on. Tool output, the bulk of the parts, stays in the database.
constexpr const char* messages_sql = R"(
  SELECT json_object('id', id, 'time', time_created,
    'data', iif(json_valid(data), json_extract(data, '$.role', '$.summary', '$.time', '$.parentID', '$.error'), NULL),
    'parts', (SELECT json_group_array(json(fields)) FROM (
       SELECT json_extract(data, '$.type', '$.text', '$.synthetic', '$.tool', '$.state.input') AS fields
       FROM part WHERE message_id = message.id AND length(data) < 16777216 AND json_valid(data)
       ORDER BY id)))
  FROM (SELECT id, time_created, data FROM message
        WHERE session_id = ?1 AND (time_created, id) >= (CAST(?2 AS INTEGER), ?3)
        ORDER BY time_created, id LIMIT ?4) AS message)";

// The place of the first message that the compaction asked for by message ?1 keeps; 0 for none.
constexpr const char* tail_sql = R"(
  SELECT json_object('position', count(*)) FROM part, message AS tail, message AS earlier
  WHERE part.message_id = ?1
    AND tail.id = iif(json_valid(part.data), json_extract(part.data, '$.tail_start_id'), NULL)
    AND earlier.session_id = tail.session_id
    AND (earlier.time_created, earlier.id) <= (tail.time_created, tail.id))";

// Version 2's messages in the same shape. A compaction is a reply that holds a summary.
constexpr const char* messages_sql_2 = R"(
  SELECT json_object('id', id, 'time', time_created,
    'data', json_array(iif(type = 'user', 'user', 'assistant'),
      json(iif(type = 'compaction', 'true', 'false')),
      json(iif(type = 'assistant' OR data ->> 'status' = 'running', data -> 'time', NULL)),
      id, data -> 'error'),
    'parts', json(iif(type = 'assistant',
      (SELECT json_group_array(json(fields)) FROM (
         SELECT json_extract(part, '$.type', '$.text', '$.synthetic', '$.name', '$.state.input') AS fields
         FROM (SELECT key, value AS part FROM json_each(message.data, '$.content')
               UNION ALL SELECT ordinal, data FROM split_part WHERE message_id = message.id)
         WHERE length(part) < 16777216 AND json_valid(part) ORDER BY key)),
      json_array(json_array('text', coalesce(data ->> 'text', data ->> 'summary'))))))
  FROM (SELECT id, type, time_created, iif(json_valid(data), data, '{}') AS data FROM session_message
        WHERE session_id = ?1 AND type IN ('user', 'assistant', 'compaction')
          AND seq >= coalesce((SELECT seq FROM session_message WHERE id = ?3), 0)
        ORDER BY seq LIMIT ?4) AS message)";

// How many messages before it the compaction ?1 keeps. One that was copied from version 1 names
// none.
constexpr const char* tail_sql_2 = R"(
  SELECT json_object('kept', count(*))
  FROM session_message AS summary, session_message AS tail, session_message AS kept
  WHERE summary.id = ?1
    AND tail.id = iif(json_valid(summary.data), summary.data ->> '$.metadata.keepID', NULL)
    AND kept.session_id = summary.session_id AND kept.seq >= tail.seq AND kept.seq < summary.seq
    AND kept.type IN ('user', 'assistant', 'compaction'))";

// One session, in the tables that hold it.
struct Stored {
  const Database& database;
  std::string session;
  bool is_version_2 = database.is_version_2(session);
};

struct Message {
  explicit Message(Json from)
      : row(std::move(from)), is_user(row["data"].at(0) == "user"),
        is_assistant(row["data"].at(0) == "assistant"), is_summary(row["data"].at(1).boolean()),
        times(row["data"].at(2)) {}

  bool is_being_written() const {
    return is_user ? row["parts"].empty()
                   : is_assistant && times.has("created") && !times.has("completed");
  }

  Json row;
  bool is_user;
  bool is_assistant;
  bool is_summary;
  Json times;
};

void add_tool_call(Entry& entry, std::string_view tool, const Json& input) {
  if (tool == "bash" || tool == "shell") {
    entry.add_command(input["command"].view());
  } else if (tool == "read" || tool == "write" || tool == "edit") {
    entry.add_file(input[input.has("path") ? "path" : "filePath"].view());
  } else if (tool == "apply_patch" || tool == "patch") {
    for (const OwnedFile& file : patch::files_of(input["patchText"].view())) {
      entry.add_file(file.path);
    }
  }
}

// `opencode run --file` of version 2 puts the files after the user's words.
std::string typed_in(std::string_view prompt) {
  if (prompt.ends_with("\n</file>")) {
    prompt = prompt.substr(
        0, prompt.starts_with("<file name=\"") ? 0 : text::find(prompt, "\n\n<file name=\""));
  }
  return transcript::without_wrappers(prompt);
}

Entry compaction_entry(const Stored& stored, const Message& summary, Entry said) {
  Entry entry{{.line = said.line}};
  if (summary.row["data"].at(4).is_null()) { // Else it failed, and the context is as it was.
    entry.compacts = true;
    entry.carried = std::move(said.text);
    for (const Json& tail : stored.database.rows(stored.is_version_2 ? tail_sql_2 : tail_sql,
                                                 {summary.row["data"].at(3).string()})) {
      const int64_t position = tail["position"].integer();
      entry.first_kept_line = position > 0 ? position : entry.line - tail["kept"].integer();
    }
  }
  return entry;
}

Entry entry_of(const Stored& stored, const Message& message, int64_t position) {
  Entry entry{{.line = position,
               .time = message.row["time"].integer(),
               .role = message.is_user ? "user" : "assistant"}};
  if (!message.is_user && !message.is_assistant) {
    return entry;
  }
  for (const Json& part : message.row["parts"].items()) {
    if (part.at(0) == "text" && !part.at(2).boolean()) {
      entry.add_text(message.is_user ? typed_in(part.at(1).view()) : part.at(1).string());
    } else if (part.at(0) == "tool") {
      add_tool_call(entry, part.at(3).view(), part.at(4));
    }
  }
  return message.is_assistant && message.is_summary ? compaction_entry(stored, message, entry)
                                                    : entry;
}

std::vector<Message> messages_from(const Stored& stored, const Json& cursor) {
  std::vector<Message> messages;
  for (Json& row : stored.database.joined_rows(
           stored.is_version_2 ? messages_sql_2 : messages_sql,
           {stored.session, text::format("{}", cursor["time"].integer()), cursor["id"].string(),
            text::format("{}", messages_per_call)})) {
    if (row.is_object()) {
      messages.emplace_back(std::move(row));
    }
  }
  return messages;
}

// An unfinished message waits, unless a later reply shows that it was abandoned.
size_t finished_count(const std::vector<Message>& messages) {
  size_t count = messages.size();
  for (size_t index = messages.size(); index-- > 0;) {
    count = messages[index].is_being_written() ? index : count;
    if (messages[index].is_assistant) {
      break;
    }
  }
  return count;
}

} // namespace

agent::ReadTranscript::Reply read_transcript(const Database& database,
                                             const agent::ReadTranscript::Request& request) {
  const Stored stored{database, transcript::required(request.session, "session")};
  Json cursor = request.cursor;
  std::vector<Message> messages = messages_from(stored, cursor);
  bool restart = false;
  // An undo deletes the last messages. A session that is gone altogether has not been rewritten.
  if (cursor.has("id") && (messages.empty() || messages.front().row["id"] != cursor["id"])) {
    messages = messages_from(stored, {});
    restart = !messages.empty();
    cursor = restart ? Json() : cursor;
  }
  const size_t first = cursor.has("id") ? 1 : 0;
  const size_t end = finished_count(messages);
  std::vector<Entry> entries;
  for (size_t index = first; index < end; ++index) {
    const Json& row = messages[index].row;
    entries.push_back(entry_of(stored, messages[index], cursor["position"].integer() + 1));
    cursor =
        Json::object({{"id", row["id"]}, {"time", row["time"]}, {"position", entries.back().line}});
  }
  return page_of(entries, cursor, messages.size() == messages_per_call && end > first, restart);
}

agent::ListTranscripts::Reply list_transcripts(const Database& database,
                                               const agent::ListTranscripts::Request& request) {
  transcript::Listing listing(request);
  for (const Json& session : database.joined_rows(R"(
         SELECT json_object('id', id, 'folder', directory, 'modified', max(time_updated))
         FROM any_session WHERE parent_id IS NULL GROUP BY id ORDER BY id)")) {
    if (listing.covers(session["folder"].view())) {
      listing.add(session["id"].view(), database.path(), session["modified"].integer());
    }
  }
  return listing.answer();
}

} // namespace wolf::opencode
