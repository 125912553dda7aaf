#include "modules/ledger/book.hpp"

#include "modules/ledger/ledger_file.hpp"
#include "modules/ledger/schema.hpp"

#include <algorithm>

namespace wolf::ledger {
namespace {

// A hook reads no longer than this in a long transcript; the rest is read where nobody waits.
constexpr int64_t hook_patience_ms = 100;

} // namespace

Book::Book(Host host, const retention::Limits& limits)
    : host_(host), limits_(limits),
      store_(host.store(StoreKind::record, {schema, count_measured_sessions, price_sessions})),
      rows_(store_), meter_(host, store_) {}

void Book::book(const SessionInfo& session, const Reading& reading) {
  const std::optional<Closed> closed = rows_.closed(session.agent, session.session);
  std::vector<Record> log =
      host_.session().find({.agent = session.agent, .session = session.session});
  // A log can outlive the folding of its row.
  std::erase_if(log,
                [&](const Record& each) { return closed && each.time <= closed->logged_until; });
  Tally tally = tally_of(host_, session.agent, log);
  // A fork has a new id, and may copy the replies of any session that was folded.
  meter_.book(reading, closed ? closed->measured_until
                       : tally.began_by_resuming && !reading.replies.empty()
                           ? number("SELECT max(measured_until) FROM closed")
                           : 0);
  if (log.empty()) {
    return;
  }
  const bool is_counted =
      closed || store_
                    .query("SELECT 1 FROM sessions WHERE session = ? AND agent = ? AND started < ?",
                           {Verbatim{session.session}, Verbatim{session.agent}, tally.started})
                    .next();
  const std::vector<Sent> requests =
      meter_.requests(session.agent, session.session, is_counted ? tally.started : 0);
  // A turn cannot end without a request, unless the two were timed by different clocks.
  price(tally, requests,
        !tally.has_ended_turn || requests.empty() || requests.back().time >= tally.started);
  tally.totals.priced_sessions = !is_counted && tally.totals.bill > 0 ? 1 : 0;
  const BookedSession row{.agent = session.agent,
                          .id = session.session,
                          .started = tally.started,
                          .ended = tally.ended,
                          .day = day_of(tally.ended),
                          .log_size = static_cast<int64_t>(session.size),
                          .logged_until = tally.logged_until,
                          .stands_for = is_counted ? 0 : 1,
                          .totals = tally.totals};
  // Measured usage knows only the session, so the newest of its rows lists all of it.
  if (is_counted) {
    store_.run("UPDATE listings SET row = json_remove(row, '$.real_usage') WHERE id IN "
               "(SELECT id FROM sessions WHERE session = ? AND agent = ?)",
               {Verbatim{row.id}, Verbatim{row.agent}});
  }
  rows_.put(row, listing_of(row, tally, meter_.of_session(row.agent, row.id), most_files()).dump());
}

bool Book::book_turn(const SessionInfo& session, std::string_view transcript) {
  const Reading reading = meter_.read(session, transcript, hook_patience_ms);
  store_.transaction([&] { book(session, reading); });
  return !reading.has_more;
}

bool Book::is_booked(const SessionInfo& session, std::string_view transcript, int64_t time) const {
  return store_
             .query("SELECT 1 FROM sessions WHERE session = ? AND agent = ? AND logged_until >= ?",
                    {Verbatim{session.session}, Verbatim{session.agent}, time})
             .next() &&
         !meter_.read(session, transcript, 0).is_news;
}

bool Book::catch_up(const std::vector<SessionInfo>& logs) {
  std::vector<std::pair<SessionInfo, Reading>> behind;
  for (const SessionInfo& log : logs) {
    const bool is_current =
        store_
            .query("SELECT 1 FROM sessions WHERE session = ? AND agent = ? AND log_size = ?",
                   {Verbatim{log.session}, Verbatim{log.agent}, log.size})
            .next();
    if (!is_current) {
      behind.emplace_back(log, meter_.read(log, "", INT64_MAX));
    }
  }
  // Where the store cannot be written this is booked in a copy, and later again from the logs.
  const bool is_copy = number("PRAGMA query_only") != 0;
  store_.run("PRAGMA query_only = OFF");
  store_.transaction([&] {
    for (const auto& [log, reading] : behind) {
      book(log, reading);
    }
  });
  if (is_copy) {
    store_.run("PRAGMA query_only = ON");
  }
  return !behind.empty();
}

bool Book::take_over(const OldSession& old) {
  const BookedSession& session = old.session;
  const bool is_new = !rows_.knows(session.agent, session.id);
  if (!is_new) {
    // A file that was damaged, and is now corrected, may hold a later row of the session.
    const std::vector<BookedSession> known = rows_.select(
        "WHERE session = ? AND agent = ?", {Verbatim{session.id}, Verbatim{session.agent}});
    if (known.size() != 1 || known[0].imported == 0 || known[0].ended >= session.ended) {
      return false;
    }
    rows_.remove(known[0]);
  }
  Json listing = old.row;
  for (const std::string_view list : {"reads", "writes"}) {
    if (std::vector<Json> files = listing[list].items(); files.size() > most_files()) {
      files.resize(most_files());
      listing.set(list, Json::array_of(files));
    }
  }
  rows_.put(session, listing.dump());
  rows_.close(session, old.usage.empty() ? 0 : session.ended);
  meter_.set(session.agent, session.id, session.day, old.usage);
  return is_new;
}

int64_t Book::take_over(const OldLedger& old) {
  int64_t count = 0;
  store_.transaction([&] {
    for (const OldSession& session : old.sessions) {
      count += take_over(session) ? 1 : 0;
    }
    store_.run("UPDATE ledger SET claimed = max(claimed, ?)", {old.claimed});
  });
  return count;
}

int64_t Book::excess() const {
  return std::max<int64_t>(number("SELECT count(*) FROM sessions WHERE session != ''") -
                               limits_.token_ledger_max_sessions,
                           0);
}

void Book::fold(const BookedSession& session) {
  const std::vector<BookedSession> known =
      rows_.select("WHERE session = '' AND agent = ? AND day = ?",
                   {Verbatim{session.agent}, Verbatim{session.day}});
  // The day's hash stands in the key, where a session has its start.
  BookedSession day = known.empty() ? BookedSession{.agent = session.agent,
                                                    .id = "",
                                                    .started = key_of("", session.day),
                                                    .day = session.day,
                                                    .stands_for = 0}
                                    : known[0];
  day.ended = std::max(day.ended, session.ended);
  day.stands_for += session.stands_for;
  day.imported += session.imported;
  day.measured += meter_.of_session(session.agent, session.id).replies > 0 ? session.stands_for : 0;
  add(day.totals, session.totals);
  rows_.put(day);
  rows_.remove(session);
}

void Book::fold_excess() {
  store_.transaction([&] {
    const std::vector<BookedSession> oldest =
        rows_.select("WHERE session != '' ORDER BY ended, id LIMIT ?", {excess()});
    std::vector<int64_t> keys;
    for (const BookedSession& session : oldest) {
      fold(session);
      meter_.fold(session.agent, session.id);
      keys.push_back(key_of(session.agent, session.id));
    }
    std::map<int64_t, int64_t> last_reply = meter_.forget_replies(keys);
    for (const BookedSession& session : oldest) {
      rows_.close(session, last_reply[key_of(session.agent, session.id)]);
    }
  });
}

int64_t Book::number(std::string_view sql) const {
  Statement row = store_.query(sql);
  return row.next() ? row.integer(0) : 0;
}

Statement Book::listings() const {
  return store_.query("SELECT row FROM sessions CROSS JOIN listings USING(id) WHERE session != '' "
                      "ORDER BY ended, id LIMIT -1 OFFSET ?",
                      {excess()});
}

std::vector<BookedSession> Book::sessions(const Selection& selection) const {
  return rows_.select("WHERE day >= ? AND ? IN ('', agent) ORDER BY session != '', started",
                      {Verbatim{selection.since}, Verbatim{selection.agent}});
}

} // namespace wolf::ledger
