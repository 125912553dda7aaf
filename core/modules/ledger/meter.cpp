#include "modules/ledger/meter.hpp"

#include "modules/ledger/rows.hpp"
#include "util/platform/clock.hpp"
#include "util/text/hash.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace wolf::ledger {
namespace {

// No reply comes near it, and sums of damaged figures must not overflow.
constexpr int64_t most_tokens = 1'000'000'000;
constexpr double largest_scale = 4;

constexpr std::string_view usage_sums =
    "SELECT sum(replies), sum(input), sum(cache_read), "
    "sum(cache_write), sum(cache_write_1h), sum(output) FROM usage";

using Place = std::tuple<std::string, std::string, std::string>; // Session, model and day.

// From a row that starts with the count of replies and the five figures.
Measured measured_in(const Statement& row) {
  Measured measured{.replies = row.integer(0)};
  for (uint32_t kind = 0; kind < token_kinds.size(); ++kind) {
    measured.tokens.at(kind) = row.is_null(kind + 1) ? Figure() : row.integer(kind + 1);
  }
  return measured;
}

Measured measured_in(const usage::Usage& reply) {
  Measured measured{.replies = 1,
                    .tokens = {reply.input, reply.cache_read, reply.cache_write,
                               reply.cache_write_1h, reply.output}};
  for (Figure& figure : measured.tokens) {
    if (figure && (*figure < 0 || *figure > most_tokens)) {
      figure.reset();
    }
  }
  return measured;
}

void run_with_figures(Statement& statement, std::vector<Value> values, const Measured& measured) {
  for (const Figure figure : measured.tokens) {
    values.push_back(figure ? Value(*figure) : Value(nullptr));
  }
  statement.bind_all(values);
  statement.next();
}

// Keeps each reply's latest figures, and gives what that changes. A reply stays where it was first
// booked, although a forked session brings a copy.
std::map<Place, Measured> keep_replies(const Store& store, const Reading& reading,
                                       int64_t counted_until) {
  Statement known = store.prepare("SELECT 1, input, cache_read, cache_write, cache_write_1h, "
                                  "output, session, model, day FROM replies WHERE key = ?");
  Statement keep = store.prepare(
      "REPLACE INTO replies(key, owner, time, session, model, day, actor, token_scale, input, "
      "cache_read, cache_write, cache_write_1h, output) VALUES(?,?,?,?,?,?,?,?,?,?,?,?,?)");
  std::map<Place, Measured> changes;
  for (const usage::Usage& reply : reading.replies) {
    const int64_t time = reply.time;
    if (counted_until > 0 && time <= counted_until) {
      continue;
    }
    const std::string key = text::content_hash(reading.agent + " " + reply.id);
    Place place{reading.session, reply.model, day_of(time)};
    Measured before;
    if (known.bind({Verbatim{key}}); known.next()) {
      before = measured_in(known);
      place = {known.text(6), known.text(7), known.text(8)};
    }
    if (const Measured now = measured_in(reply); now != before) {
      const auto& [session, model, day] = place;
      run_with_figures(keep,
                       {Verbatim{key}, key_of(reading.agent, session), time, Verbatim{session},
                        Verbatim{model}, Verbatim{day}, Verbatim{reply.actor},
                        std::clamp(reply.token_scale, 1 / largest_scale, largest_scale)},
                       now);
      changes[place].add(now);
      changes[place].add(before, -1);
    }
  }
  return changes;
}

void add_to_usage(const Store& store, const std::string& agent, const Place& place,
                  Measured change) {
  const auto& [session, model, day] = place;
  std::vector<Value> values{Verbatim{session}, Verbatim{agent}, Verbatim{model}, Verbatim{day}};
  Statement old =
      store.prepare("SELECT replies, input, cache_read, cache_write, cache_write_1h, output "
                    "FROM usage WHERE session = ? AND agent = ? AND model = ? AND day = ?");
  if (old.bind_all(values); old.next()) {
    change.add(measured_in(old));
  }
  values.emplace_back(change.replies);
  Statement replace = store.prepare("REPLACE INTO usage VALUES(?,?,?,?,?,?,?,?,?,?)");
  run_with_figures(replace, std::move(values), change);
}

} // namespace

std::string day_of(int64_t time_ms) { return platform::local_time(time_ms, "%Y-%m-%d"); }

Reading Meter::read(const SessionInfo& session, std::string_view path, int64_t patience_ms) const {
  Reading reading{session.agent, session.session, std::string(path)};
  reading.is_news = !path.empty();
  if (Statement row = store_.query(
          "SELECT path, cursor, problem FROM transcripts WHERE session = ? AND agent = ?",
          {Verbatim{session.session}, Verbatim{session.agent}});
      row.next()) {
    reading.path = path.empty() ? row.view(0) : path;
    reading.cursor = Json::parse(row.view(1));
    reading.is_news = reading.path != row.view(0) || !row.view(2).empty();
  }
  const int64_t started = platform::monotonic_ns();
  try {
    for (bool more = !reading.path.empty(); more;) {
      const usage::Read::Reply page = call<usage::Read>(
          host_, {.path = reading.path, .session = session.session, .cursor = reading.cursor},
          session.agent);
      reading.replies.insert(reading.replies.end(), page.replies.begin(), page.replies.end());
      reading.has_more = page.more && page.cursor != reading.cursor;
      more = reading.has_more && (platform::monotonic_ns() - started) / 1'000'000 < patience_ms;
      reading.is_news = reading.is_news || page.more || !page.replies.empty();
      reading.cursor = page.cursor;
    }
  } catch (const Error& error) {
    reading.problem = error.what(); // The estimates are booked all the same.
    reading.is_news = true;
    reading.has_more = false;
  }
  return reading;
}

void Meter::book(const Reading& reading, int64_t counted_until) const {
  if (!reading.is_news) {
    return;
  }
  for (const auto& [place, change] : keep_replies(store_, reading, counted_until)) {
    add_to_usage(store_, reading.agent, place, change);
  }
  store_.run("INSERT INTO transcripts VALUES(?1,?2,?3,?4,?5) "
             "ON CONFLICT DO UPDATE SET path = ?3, cursor = ?4, problem = ?5",
             {Verbatim{reading.session}, Verbatim{reading.agent}, Verbatim{reading.path},
              Verbatim{reading.cursor.dump()}, reading.problem});
}

void Meter::set(const std::string& agent, const std::string& session, const std::string& day,
                const std::map<std::string, Measured>& usage) const {
  store_.run("DELETE FROM usage WHERE session = ? AND agent = ?",
             {Verbatim{session}, Verbatim{agent}});
  for (const auto& [model, measured] : usage) {
    add_to_usage(store_, agent, {session, model, day}, measured);
  }
}

void Meter::fold(const std::string& agent, const std::string& session) const {
  // SQLite deletes all the rows before it returns the first.
  for (Statement row = store_.query(
           "DELETE FROM usage WHERE session = ? AND agent = ? RETURNING replies, input, "
           "cache_read, cache_write, cache_write_1h, output, model, day",
           {Verbatim{session}, Verbatim{agent}});
       row.next();) {
    add_to_usage(store_, agent, {"", row.text(6), row.text(7)}, measured_in(row));
  }
  store_.run("DELETE FROM transcripts WHERE session = ? AND agent = ?",
             {Verbatim{session}, Verbatim{agent}});
}

std::map<int64_t, int64_t> Meter::forget_replies(const std::vector<int64_t>& sessions) const {
  std::map<int64_t, int64_t> last;
  for (Statement row = store_.query("DELETE FROM replies WHERE owner IN "
                                    "(SELECT value FROM json_each(?)) RETURNING owner, time",
                                    {Verbatim{Json::array_of(sessions).dump()}});
       row.next();) {
    int64_t& time = last[row.integer(0)];
    time = std::max(time, row.integer(1));
  }
  return last;
}

std::vector<UsageRow> Meter::rows(const Selection& selection) const {
  std::vector<UsageRow> rows;
  for (Statement row = store_.query(
           "SELECT replies, input, cache_read, cache_write, cache_write_1h, output, session, "
           "agent, model, day FROM usage WHERE day >= ? AND ? IN ('', agent)",
           {Verbatim{selection.since}, Verbatim{selection.agent}});
       row.next();) {
    rows.push_back({row.text(6), row.text(7), row.text(8), row.text(9), measured_in(row)});
  }
  return rows;
}

std::vector<Sent> Meter::requests(std::string_view agent, std::string_view session,
                                  int64_t since) const {
  std::vector<Sent> requests;
  // Of requests with one time, the smaller came first.
  for (Statement row = store_.query(
           "SELECT 1, input, cache_read, cache_write, cache_write_1h, output, actor, time, "
           "token_scale FROM "
           "replies WHERE owner = ? AND time >= ? ORDER BY time, "
           "ifnull(input, 0) + ifnull(cache_read, 0) + ifnull(cache_write, 0)",
           {key_of(agent, session), since});
       row.next();) {
    if (row.is_null(6)) {
      return {};
    }
    requests.push_back({row.text(6), row.integer(7), measured_in(row), row.real(8)});
  }
  return requests;
}

Measured Meter::lifetime() const {
  Statement row = store_.query(usage_sums);
  return row.next() ? measured_in(row) : Measured();
}

Measured Meter::of_session(std::string_view agent, std::string_view session) const {
  Statement row = store_.query(std::string(usage_sums) + " WHERE session = ? AND agent = ?",
                               {Verbatim{session}, Verbatim{agent}});
  return row.next() ? measured_in(row) : Measured();
}

std::vector<std::string> Meter::problems(const Selection& selection) const {
  std::vector<std::string> problems;
  for (Statement row = store_.query("SELECT agent || ': ' || max(problem) FROM transcripts "
                                    "WHERE problem != '' AND ? IN ('', agent) GROUP BY agent",
                                    {Verbatim{selection.agent}});
       row.next();) {
    problems.push_back(row.text(0));
  }
  return problems;
}

} // namespace wolf::ledger
