#include "modules/ledger/book.hpp"

#include <algorithm>
#include <functional>

namespace wolf::ledger {
namespace {

// `started` is part of the key so that a session whose log was deleted adds to its old row's
// figures instead of replacing them.
constexpr std::string_view schema = R"(
  CREATE TABLE sessions(
    session TEXT NOT NULL, agent TEXT NOT NULL, started INTEGER NOT NULL, ended INTEGER NOT NULL,
    log_size INTEGER NOT NULL, reads INTEGER NOT NULL, writes INTEGER NOT NULL,
    repeated_reads INTEGER NOT NULL, withheld_reads INTEGER NOT NULL, denials INTEGER NOT NULL,
    read_tokens INTEGER NOT NULL, write_tokens INTEGER NOT NULL, avoided INTEGER NOT NULL,
    injected INTEGER NOT NULL, files TEXT NOT NULL, UNIQUE(session, agent, started));
  CREATE TABLE ledger AS SELECT CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER) AS created;
)";

Totals totals_in(const Statement& row) {
  return {row.integer(0), row.integer(1), row.integer(2), row.integer(3), row.integer(4),
          row.integer(5), row.integer(6), row.integer(7), row.integer(8)};
}

// The costliest first.
template <class Describe>
Json listed(const std::map<std::string, FileUse>& uses, size_t most, Describe describe) {
  std::vector<std::pair<std::string, FileUse>> sorted(uses.begin(), uses.end());
  std::ranges::stable_sort(sorted, std::greater(),
                           [](const auto& use) { return use.second.tokens; });
  sorted.resize(std::min(sorted.size(), most));
  Json list = Json::array();
  for (const auto& [path, use] : sorted) {
    Json entry = Json::object({{"file", path}, {"tokens_estimated", use.tokens}});
    describe(use, entry);
    list.push(std::move(entry));
  }
  return list;
}

Json files_of(const Tally& tally, size_t most) {
  const auto describe_read = [](const FileUse& use, Json& entry) {
    entry.set("read_count", use.count).set("was_repeated", use.repeated);
  };
  const auto describe_write = [](const FileUse& use, Json& entry) {
    entry.set("action", use.change == "create"   ? "create"
                        : use.change == "remove" ? "delete"
                                                 : "edit");
  };
  return Json::object({{"reads", listed(tally.reads, most, describe_read)},
                       {"writes", listed(tally.writes, most, describe_write)}});
}

} // namespace

Book::Book(Host host) : host_(host), store_(host.store(StoreKind::record, {schema})) {}

void Book::book(const SessionInfo& session) {
  const std::vector<Record> log =
      host_.session().find({.agent = session.agent, .session = session.session});
  if (log.empty()) {
    return;
  }
  const Tally tally = tally_of(log);
  const Totals& sum = tally.totals;
  const std::string files =
      files_of(tally, static_cast<size_t>(host_.config()["max_files"].integer())).dump();
  store_.run("REPLACE INTO sessions VALUES(?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
             {Verbatim{session.session}, Verbatim{session.agent}, tally.started, tally.ended,
              session.size, sum.reads, sum.writes, sum.repeated_reads, sum.withheld_reads,
              sum.denials, sum.read_tokens, sum.write_tokens, sum.avoided, sum.injected,
              Verbatim{files}});
}

void Book::catch_up() {
  store_.transaction([this] {
    for (const SessionInfo& log : host_.session().list()) {
      if (!store_
               .query("SELECT 1 FROM sessions WHERE session = ? AND agent = ? AND log_size = ?",
                      {Verbatim{log.session}, Verbatim{log.agent}, log.size})
               .next()) {
        book(log);
      }
    }
  });
}

int64_t Book::created() const {
  Statement row = store_.query("SELECT created FROM ledger");
  return row.next() ? row.integer(0) : 0;
}

int64_t Book::session_count() const {
  Statement row =
      store_.query("SELECT count(*) FROM (SELECT DISTINCT session, agent FROM sessions)");
  return row.next() ? row.integer(0) : 0;
}

Totals Book::lifetime() const {
  Statement row = store_.query(
      "SELECT sum(reads), sum(writes), sum(repeated_reads), sum(withheld_reads), sum(denials), "
      "sum(read_tokens), sum(write_tokens), sum(avoided), sum(injected) FROM sessions");
  return row.next() ? totals_in(row) : Totals{};
}

std::vector<BookedSession> Book::newest(int64_t count) const {
  std::vector<BookedSession> sessions;
  for (Statement row = store_.query(
           "SELECT reads, writes, repeated_reads, withheld_reads, denials, read_tokens, "
           "write_tokens, avoided, injected, agent, session, started, ended, files FROM sessions "
           "ORDER BY started DESC LIMIT ?",
           {count});
       row.next();) {
    sessions.push_back({row.text(9), row.text(10), row.integer(11), row.integer(12), totals_in(row),
                        Json::parse(row.text(13))});
  }
  std::ranges::reverse(sessions);
  return sessions;
}

bool Book::has_session(std::string_view id) const {
  return store_.query("SELECT 1 FROM sessions WHERE session = ?", {Verbatim{id}}).next();
}

} // namespace wolf::ledger
