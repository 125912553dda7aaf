#include "adapters/opencode/services.hpp"

#include "adapters/common/patch/patch.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/typed.hpp"
#include "util/text/format.hpp"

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
  if (tool == "bash") {
    entry.add_command(input["command"].view());
  } else if (tool == "read" || tool == "write" || tool == "edit") {
    entry.add_file(input["filePath"].view());
  } else if (tool == "apply_patch") {
    for (const OwnedFile& file : patch::files_of(input["patchText"].view())) {
      entry.add_file(file.path);
    }
  }
}

Entry compaction_entry(const Database& database, const Message& summary, Entry said) {
  Entry entry{{.line = said.line}};
  if (summary.row["data"].at(4).is_null()) { // Else it failed, and the context is as it was.
    entry.compacts = true;
    entry.carried = std::move(said.text);
    for (const Json& tail : database.rows(tail_sql, {summary.row["data"].at(3).string()})) {
      entry.first_kept_line = tail["position"] == 0 ? entry.line : tail["position"].integer();
    }
  }
  return entry;
}

Entry entry_of(const Database& database, const Message& message, int64_t position) {
  Entry entry{{.line = position,
               .time = message.row["time"].integer(),
               .role = message.is_user ? "user" : "assistant"}};
  if (!message.is_user && !message.is_assistant) {
    return entry;
  }
  for (const Json& part : message.row["parts"].items()) {
    if (part.at(0) == "text" && !part.at(2).boolean()) {
      entry.add_text(message.is_user ? transcript::without_wrappers(part.at(1).view())
                                     : part.at(1).string());
    } else if (part.at(0) == "tool") {
      add_tool_call(entry, part.at(3).view(), part.at(4));
    }
  }
  return message.is_assistant && message.is_summary ? compaction_entry(database, message, entry)
                                                    : entry;
}

std::vector<Message> messages_from(const Database& database, const std::string& session,
                                   const Json& cursor) {
  std::vector<Message> messages;
  for (Json& row : database.rows(messages_sql,
                                 {session, text::format("{}", cursor["time"].integer()),
                                  cursor["id"].string(), text::format("{}", messages_per_call)})) {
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
  const std::string session = transcript::required(request.session, "session");
  Json cursor = request.cursor;
  std::vector<Message> messages = messages_from(database, session, cursor);
  bool restart = false;
  // An undo deletes the last messages. A session that is gone altogether has not been rewritten.
  if (cursor.has("id") && (messages.empty() || messages.front().row["id"] != cursor["id"])) {
    messages = messages_from(database, session, {});
    restart = !messages.empty();
    cursor = restart ? Json() : cursor;
  }
  const size_t first = cursor.has("id") ? 1 : 0;
  const size_t end = finished_count(messages);
  std::vector<Entry> entries;
  for (size_t index = first; index < end; ++index) {
    const Json& row = messages[index].row;
    entries.push_back(entry_of(database, messages[index], cursor["position"].integer() + 1));
    cursor =
        Json::object({{"id", row["id"]}, {"time", row["time"]}, {"position", entries.back().line}});
  }
  return page_of(entries, cursor, messages.size() == messages_per_call && end > first, restart);
}

agent::ListTranscripts::Reply list_transcripts(const Database& database,
                                               const agent::ListTranscripts::Request& request) {
  transcript::Listing listing(request);
  for (const Json& session : database.rows(R"(
         SELECT json_object('id', id, 'folder', directory, 'modified', time_updated)
         FROM session WHERE parent_id IS NULL ORDER BY id)")) {
    if (listing.covers(session["folder"].view())) {
      listing.add(session["id"].view(), database.path(), session["modified"].integer());
    }
  }
  return listing.answer();
}

} // namespace wolf::opencode
