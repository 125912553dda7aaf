#include "modules/recall/recall/conversations.hpp"

#include "formats/private_tags.hpp"
#include "formats/user_mark.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::recall {
namespace {

constexpr std::string_view conversations_schema = R"(
  CREATE TABLE conversations(id INTEGER PRIMARY KEY, agent, session, path, forgotten, cursor,
    generation, revision, started, ended, turns, bytes, UNIQUE(agent, session));
  CREATE INDEX conversations_by_revision ON conversations(revision);
  CREATE INDEX kept_conversations ON conversations(ended, bytes) WHERE turns > 0;
  CREATE TABLE turns(conversation, number, line, time, role, text, actions,
    PRIMARY KEY(conversation, number));
  CREATE TABLE identity AS SELECT hex(randomblob(8)) AS token, 'USER_MARK' AS made_by;
)";

constexpr std::string_view contexts_schema =
    "CREATE TABLE contexts(conversation INTEGER PRIMARY KEY, first_line, carried, is_reported)";

constexpr size_t carried_bytes = 512U << 10U;
constexpr size_t turn_bytes = 16'000;
constexpr size_t command_characters = 300;

std::string actions_of(const Host& host, const agent::Said& entry) {
  std::vector<std::string> actions;
  for (const std::string& command : entry.commands) {
    const std::string filtered = text::one_line(host.redact(command, text::kind_to_keep(command)));
    // It is searched and shown among notes.
    actions.push_back("$ " + text::with_tags_quoted(text::shortened(filtered, command_characters)));
  }
  for (const std::string& file : entry.files) {
    actions.push_back(host.redact(platform::relative_to(host.project_root(), file).value_or(file)));
  }
  return text::join(actions, "\n");
}

Turn turn_of(const Host& host, const agent::Said& entry) {
  const auto bounded = [](const std::string& filtered) {
    return std::string(text::prefix_within(text::trim(filtered), turn_bytes));
  };
  return {entry.line, entry.time, entry.role, bounded(host.redact(text::normalised(entry.text))),
          bounded(actions_of(host, entry))};
}

} // namespace

Conversations::Conversations(const Host& host)
    : host_(host),
      store_(
          host.store(StoreKind::record,
                     {text::replace_all(conversations_schema, "USER_MARK", knowledge::user_mark()),
                      contexts_schema},
                     "conversations")) {}

std::string Conversations::identity() const {
  Statement row = store_.query("SELECT token FROM identity");
  return row.next() ? row.text(0) : "";
}

IsOwn::Reply Conversations::ownership() const {
  Statement mark = store_.query("SELECT 1 FROM identity WHERE made_by = ? AND made_by != ''",
                                {Verbatim{knowledge::user_mark()}});
  return {.is_own = mark.next(),
          .store = host_.notes().locate("state/private/recall.conversations.db")};
}

std::vector<Conversation> Conversations::where(std::string_view condition,
                                               std::initializer_list<Value> parameters) const {
  std::vector<Conversation> found;
  for (Statement row = store_.query(text::format("SELECT * FROM conversations WHERE {}", condition),
                                    parameters);
       row.next();) {
    found.push_back({.id = row.integer(0),
                     .transcript = {row.text(1), row.text(2), row.text(3)},
                     .forgotten = row.integer(4) != 0,
                     .cursor = row.text(5),
                     .generation = row.integer(6),
                     .revision = row.integer(7),
                     .started = row.integer(8),
                     .ended = row.integer(9),
                     .turns = row.integer(10),
                     .bytes = row.integer(11)});
  }
  return found;
}

std::vector<Turn> Conversations::turns_of(const Conversation& conversation, int64_t skipped,
                                          int64_t limit) const {
  std::vector<Turn> turns;
  for (Statement row = store_.query("SELECT line, time, role, text, actions FROM turns WHERE"
                                    " conversation = ? AND number > ? ORDER BY number LIMIT ?",
                                    {conversation.id, skipped, limit});
       row.next();) {
    turns.push_back({row.integer(0), row.integer(1), row.text(2), row.text(3), row.text(4)});
  }
  return turns;
}

Conversation Conversations::find(const Transcript& transcript) const {
  std::vector<Conversation> found = where(
      "agent = ? AND session = ?", {Verbatim{transcript.agent}, Verbatim{transcript.session}});
  return found.empty() ? Conversation{.transcript = transcript, .cursor = "null"}
                       : std::move(found.front());
}

void Conversations::save(Conversation& conversation) const {
  const auto& [agent, session, path] = conversation.transcript;
  for (Statement saved = store_.query(
           "REPLACE INTO conversations VALUES(nullif(?, 0), ?, ?, ?, ?, ?, ?,"
           " (SELECT ifnull(max(revision), 0) + 1 FROM conversations), ?, ?, ?, ?) RETURNING id",
           {conversation.id, Verbatim{agent}, Verbatim{session}, Verbatim{path},
            conversation.forgotten, Verbatim{conversation.cursor}, conversation.generation,
            conversation.started, conversation.ended, conversation.turns, conversation.bytes});
       saved.next();) {
    conversation.id = saved.integer(0);
  }
}

void Conversations::save(const Conversation& conversation, const Context& context) const {
  store_.run("REPLACE INTO contexts VALUES(?, ?, ?, ?)",
             {conversation.id, context.first_line,
              Verbatim{text::prefix_within(context.carried, carried_bytes)}, context.is_reported});
}

Context Conversations::context_of(const Transcript& transcript) const {
  Statement row =
      store_.query("SELECT * FROM contexts WHERE conversation = ?", {find(transcript).id});
  return row.next() ? Context{row.integer(1), row.text(2), row.integer(3) != 0} : Context();
}

void Conversations::empty_context(const Transcript& transcript) const {
  const Conversation conversation = find(transcript);
  for (const Turn& last : turns_of(conversation, conversation.turns - 1)) {
    save(conversation, {.first_line = last.line + 1});
  }
}

void Conversations::clear(Conversation& conversation) const {
  store_.run("DELETE FROM contexts WHERE conversation = ?", {conversation.id});
  store_.run("DELETE FROM turns WHERE conversation = ?", {conversation.id});
  conversation = {.id = conversation.id,
                  .transcript = conversation.transcript,
                  .cursor = "null",
                  .generation = conversation.generation + 1};
}

void Conversations::add(Conversation& conversation, const std::vector<agent::Said>& entries) const {
  Statement insert = store_.prepare("INSERT INTO turns VALUES(?, ?, ?, ?, ?, ?, ?)");
  for (const agent::Said& entry : entries) {
    const Turn turn = turn_of(host_, entry);
    if (turn.text.empty() && turn.actions.empty()) {
      continue;
    }
    const int64_t time = turn.time != 0 ? turn.time : platform::now_ms();
    insert.run({conversation.id, ++conversation.turns, turn.line, time, Verbatim{turn.role},
                Verbatim{turn.text}, Verbatim{turn.actions}});
    conversation.started = conversation.turns == 1 ? time : conversation.started;
    conversation.ended = std::max(conversation.ended, time);
    conversation.bytes += std::ssize(turn.text) + std::ssize(turn.actions);
  }
}

Conversations::Progress Conversations::read_on(const Transcript& transcript) const {
  Conversation conversation = find(transcript);
  if (conversation.forgotten) {
    return {};
  }
  const auto part = call<agent::ReadTranscript>(host_,
                                                {.path = transcript.path,
                                                 .session = transcript.session,
                                                 .cursor = Json::parse(conversation.cursor)},
                                                transcript.agent);
  const std::string cursor = part.cursor.dump();
  // Without news the cursor is not worth a write, and an emptied transcript must cost no turns.
  const bool changes_context = part.context_line || !part.carried.empty();
  if (part.entries.empty() && !changes_context && (!part.more || cursor == conversation.cursor)) {
    return {};
  }
  if (part.restart) {
    clear(conversation);
  }
  const int64_t turns_before = conversation.turns;
  if (conversation.id == 0) {
    save(conversation);
  }
  conversation.transcript = transcript;
  conversation.cursor = cursor;
  add(conversation, part.entries);
  save(conversation);
  if (changes_context) {
    Context context =
        part.context_line ? Context{*part.context_line, "", true} : context_of(transcript);
    context.carried += host_.redact(text::prefix_within(part.carried, carried_bytes));
    save(conversation, context);
  }
  return {conversation.turns - turns_before, part.more, turns_before == 0};
}

void Conversations::forget(const Transcript& transcript) const {
  store_.transaction([&] {
    Conversation conversation = find(transcript);
    clear(conversation);
    conversation.forgotten = true;
    save(conversation);
  });
}

int64_t Conversations::oldest_kept() const {
  constexpr int64_t day_ms = 86'400'000;
  const int64_t days = host_.config()["sessions_max_days"].integer();
  return days == 0 ? 0 : platform::now_ms() - days * day_ms;
}

int64_t Conversations::expire() const {
  int64_t expired = 0;
  store_.transaction([&] {
    int64_t excess = -host_.config()["sessions_max_kb"].integer() * 1024;
    for (Statement sum = store_.query("SELECT sum(bytes) FROM conversations WHERE turns > 0");
         sum.next();) {
      excess += sum.integer(0);
    }
    for (;; ++expired) {
      std::vector<Conversation> oldest = where("turns > 0 ORDER BY ended LIMIT 1");
      if (oldest.empty() || (excess <= 0 && oldest.front().ended >= oldest_kept())) {
        break;
      }
      excess -= oldest.front().bytes;
      clear(oldest.front());
      save(oldest.front());
    }
  });
  return expired;
}

} // namespace wolf::recall
