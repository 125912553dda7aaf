#include "modules/ledger/book.hpp"

#include "lib/text/format.hpp"
#include "modules/ledger/schema.hpp"

#include <algorithm>
#include <functional>

namespace wolf::ledger {
namespace {

// A hook reads no longer than this in a long transcript; the next turn or a report goes on.
constexpr int64_t hook_patience_ms = 100;

constexpr std::string_view session_columns =
    "reads, writes, repeated_reads, withheld_reads, denials, read_tokens, write_tokens, avoided, "
    "injected, agent, session, started, ended, day, stands_for";

Totals totals_in(const Statement& row) {
  return {row.integer(0), row.integer(1), row.integer(2), row.integer(3), row.integer(4),
          row.integer(5), row.integer(6), row.integer(7), row.integer(8)};
}

std::vector<BookedSession> sessions_in(Statement row) {
  std::vector<BookedSession> sessions;
  while (row.next()) {
    sessions.push_back({row.text(9), row.text(10), row.integer(11), row.integer(12), row.text(13),
                        row.integer(14), totals_in(row), row.text(15)});
  }
  return sessions;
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

Book::Book(Host host)
    : host_(host), store_(host.store(StoreKind::record, {schema})), meter_(host, store_) {}

void Book::book_estimates(const SessionInfo& session) {
  const std::vector<Record> log =
      host_.session().find({.agent = session.agent, .session = session.session});
  if (log.empty()) {
    return;
  }
  const Tally tally = tally_of(log);
  const Totals& sum = tally.totals;
  const std::string files =
      files_of(tally, static_cast<size_t>(host_.config()["max_files"].integer())).dump();
  // Unlike REPLACE, an update that changes nothing writes nothing.
  Statement row = store_.query(
      "INSERT INTO sessions VALUES(NULL,?1,?2,?3,?4,?5,?6,?7,?8,?9,?10,?11,?12,?13,?14,?15,1) "
      "ON CONFLICT DO UPDATE SET (ended, day, log_size, reads, writes, repeated_reads, "
      "withheld_reads, denials, read_tokens, write_tokens, avoided, injected) = "
      "(?4,?5,?6,?7,?8,?9,?10,?11,?12,?13,?14,?15) RETURNING id",
      {Verbatim{session.session}, Verbatim{session.agent}, tally.started, tally.ended,
       Verbatim{day_of(tally.ended)}, session.size, sum.reads, sum.writes, sum.repeated_reads,
       sum.withheld_reads, sum.denials, sum.read_tokens, sum.write_tokens, sum.avoided,
       sum.injected});
  while (row.next()) {
    store_.run("INSERT INTO file_lists VALUES(?1, ?2) ON CONFLICT DO UPDATE SET files = ?2",
               {row.integer(0), Verbatim{files}});
  }
}

void Book::book_turn(const SessionInfo& session, std::string_view transcript) {
  const Reading reading = meter_.read(session, transcript, hook_patience_ms);
  store_.transaction([&] {
    book_estimates(session);
    meter_.book(reading);
  });
}

void Book::catch_up() {
  std::vector<std::pair<SessionInfo, Reading>> behind;
  for (const SessionInfo& log : host_.session().list()) {
    const bool is_booked =
        store_
            .query("SELECT 1 FROM sessions WHERE session = ? AND agent = ? AND log_size = ?",
                   {Verbatim{log.session}, Verbatim{log.agent}, log.size})
            .next();
    if (!is_booked) {
      behind.emplace_back(log, meter_.read(log, "", INT64_MAX));
    }
  }
  store_.transaction([&] {
    for (const auto& [log, reading] : behind) {
      book_estimates(log);
      meter_.book(reading);
    }
  });
}

int64_t Book::created() const {
  Statement row = store_.query("SELECT created FROM ledger");
  return row.next() ? row.integer(0) : 0;
}

int64_t Book::session_count() const {
  Statement row =
      store_.query("SELECT sum(stands_for) FROM "
                   "(SELECT max(stands_for) AS stands_for FROM sessions GROUP BY session, agent)");
  return row.next() ? row.integer(0) : 0;
}

Totals Book::lifetime() const {
  Statement row = store_.query(
      "SELECT sum(reads), sum(writes), sum(repeated_reads), sum(withheld_reads), sum(denials), "
      "sum(read_tokens), sum(write_tokens), sum(avoided), sum(injected) FROM sessions");
  return row.next() ? totals_in(row) : Totals{};
}

std::vector<BookedSession> Book::newest(int64_t count) const {
  // The file lists are joined after the sorting, which would otherwise copy them all.
  std::vector<BookedSession> sessions = sessions_in(store_.query(
      text::format("SELECT {}, files FROM (SELECT * FROM sessions ORDER BY started DESC LIMIT ?) "
                   "CROSS JOIN file_lists USING(id)",
                   session_columns),
      {count}));
  std::ranges::sort(sessions, std::less(), &BookedSession::started);
  return sessions;
}

std::vector<BookedSession> Book::sessions(const Selection& selection) const {
  return sessions_in(store_.query(
      text::format(
          "SELECT {}, '' FROM sessions WHERE day >= ? AND ? IN ('', agent) ORDER BY started",
          session_columns),
      {Verbatim{selection.since}, Verbatim{selection.agent}}));
}

bool Book::has_session(std::string_view id) const {
  return store_.query("SELECT 1 FROM sessions WHERE session = ?", {Verbatim{id}}).next();
}

} // namespace wolf::ledger
