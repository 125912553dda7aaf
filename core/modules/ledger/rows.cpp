#include "modules/ledger/rows.hpp"

#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <openwolf/json.hpp>

#include <charconv>

namespace wolf::ledger {
namespace {

constexpr std::string_view figures =
    "reads, writes, repeated_reads, withheld_reads, denials, read_tokens, write_tokens, avoided, "
    "injected, repeated_tokens, memory_tokens, anatomy_tokens, denied_writes, denied_commands, "
    "priced_sessions, bill, saved_cost, added_cost, retries, retry_cost, stands_for, imported, "
    "measured";
constexpr uint32_t after_totals = total_figures.size();
constexpr uint32_t after_figures = after_totals + 3;

// From a row that starts with `figures`.
BookedSession figures_in(const Statement& row) {
  BookedSession session;
  for (uint32_t column = 0; column < after_totals; ++column) {
    session.totals.*total_figures.at(column) = row.integer(column);
  }
  session.stands_for = row.integer(after_totals);
  session.imported = row.integer(after_totals + 1);
  session.measured = row.integer(after_totals + 2);
  return session;
}

} // namespace

int64_t key_of(std::string_view agent, std::string_view session) {
  const std::string hash = text::content_hash(text::format("{} {}", agent, session));
  int64_t key = 0;
  std::from_chars(hash.data(), hash.data() + hash.size() - 1, key, 16);
  return key;
}

std::vector<BookedSession> Rows::select(std::string_view clause,
                                        std::initializer_list<Value> parameters) const {
  std::vector<BookedSession> sessions;
  for (Statement row = store_.query(text::format("SELECT {}, agent, session, started, ended, day, "
                                                 "logged_until, shares FROM sessions {}",
                                                 figures, clause),
                                    parameters);
       row.next();) {
    BookedSession& session = sessions.emplace_back(figures_in(row));
    uint32_t column = after_figures;
    session.agent = row.text(column++);
    session.id = row.text(column++);
    session.started = row.integer(column++);
    session.ended = row.integer(column++);
    session.day = row.text(column++);
    session.logged_until = row.integer(column++);
    for (const auto& [source, tokens] : Json::parse(row.view(column)).members()) {
      for (size_t index = 0; index < share_figures.size(); ++index) {
        session.totals.shares[source].*share_figures.at(index) = tokens.at(index).integer();
      }
    }
  }
  return sessions;
}

void Rows::put(const BookedSession& session, std::string_view listing) const {
  Json by_source = Json::object();
  for (const auto& [source, share] : session.totals.shares) {
    Json listed = Json::array();
    for (int64_t Share::*const figure : share_figures) {
      listed.push(share.*figure);
    }
    by_source.set(source, std::move(listed));
  }
  const std::string shares = by_source.dump();
  std::vector<Value> values{Verbatim{session.id}, Verbatim{session.agent}, session.started,
                            session.ended,        Verbatim{session.day},   session.log_size,
                            session.logged_until, Verbatim{shares}};
  for (int64_t Totals::*const figure : total_figures) {
    values.emplace_back(session.totals.*figure);
  }
  values.insert(values.end(), {session.stands_for, session.imported, session.measured});
  const std::string changing =
      text::format("ended, day, log_size, logged_until, shares, {}", figures);
  // Unlike REPLACE, an update that changes nothing writes nothing.
  Statement row = store_.prepare(
      text::format("INSERT INTO sessions(session, agent, started, {0}) VALUES({1}) "
                   "ON CONFLICT DO UPDATE SET ({0}) = (excluded.{2}) RETURNING id",
                   changing, text::join(std::vector<std::string_view>(values.size(), "?"), ","),
                   text::replace_all(changing, " ", "excluded.")));
  for (row.bind_all(values); row.next();) {
    if (!listing.empty()) {
      store_.run("INSERT INTO listings VALUES(?1, ?2) ON CONFLICT DO UPDATE SET row = ?2",
                 {row.integer(0), Verbatim{listing}});
    }
  }
}

void Rows::remove(const BookedSession& session) const {
  for (Statement row = store_.query(
           "DELETE FROM sessions WHERE session = ? AND agent = ? AND started = ? RETURNING id",
           {Verbatim{session.id}, Verbatim{session.agent}, session.started});
       row.next();) {
    store_.run("DELETE FROM listings WHERE id = ?", {row.integer(0)});
  }
}

BookedSession Rows::sum(std::string_view clause, std::initializer_list<Value> parameters) const {
  Statement row = store_.query(text::format("SELECT sum({}), max(ended) FROM sessions {}",
                                            text::replace_all(figures, ", ", "), sum("), clause),
                               parameters);
  row.next();
  BookedSession all = figures_in(row);
  all.ended = row.integer(after_figures);
  return all;
}

std::optional<Closed> Rows::closed(std::string_view agent, std::string_view session) const {
  Statement row = store_.query("SELECT logged_until, measured_until FROM closed WHERE key = ?",
                               {key_of(agent, session)});
  return row.next() ? std::optional(Closed{row.integer(0), row.integer(1)}) : std::nullopt;
}

void Rows::close(const BookedSession& session, int64_t measured_until) const {
  store_.run("INSERT INTO closed VALUES(?1, ?2, ?3) ON CONFLICT DO UPDATE SET "
             "logged_until = max(logged_until, ?2), measured_until = max(measured_until, ?3)",
             {key_of(session.agent, session.id), session.logged_until, measured_until});
}

bool Rows::knows(std::string_view agent, std::string_view session) const {
  return closed(agent, session) ||
         store_.query("SELECT 1 FROM sessions WHERE session = ?", {Verbatim{session}}).next();
}

} // namespace wolf::ledger
