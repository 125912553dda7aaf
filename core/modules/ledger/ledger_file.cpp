#include "modules/ledger/ledger_file.hpp"

#include "lib/platform/clock.hpp"
#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"

#include <set>

namespace wolf::ledger {
namespace {

// The book's sessions are one line each and start alike. They make up nearly all of the file, and
// so a turn's end neither parses nor builds them as JSON values.
std::string row_start(std::string_view since) {
  return text::format(R"({{"counted_since":"{}",)", since);
}

std::string real_usage(const Measured& measured) {
  const auto figure = [&](TokenKind kind) {
    const Figure tokens = measured.tokens.at(kind);
    return tokens ? text::format("{}", *tokens) : "null";
  };
  return text::format(R"("real_usage":{{"input_tokens":{},"output_tokens":{},)"
                      R"("cache_read_input_tokens":{},"cache_creation_input_tokens":{},)"
                      R"("api_calls":{}}},)",
                      figure(input), figure(output), figure(cache_read), figure(cache_write),
                      measured.replies);
}

std::string row_middle(const BookedSession& session, const Measured& measured) {
  const Totals& sum = session.totals;
  return text::format(
      R"("id":{},"agent":{},"started":"{}","ended":"{}","totals":{{"input_tokens_estimated":{},)"
      R"("output_tokens_estimated":{},"reads_count":{},"writes_count":{},)"
      R"("repeated_reads_blocked":{},"avoided_tokens_estimated":{},)"
      R"("injection_tokens_estimated":{}}},{})",
      Json(session.id).dump(), Json(session.agent).dump(), platform::iso_time(session.started),
      platform::iso_time(session.ended), sum.read_tokens, sum.write_tokens, sum.reads, sum.writes,
      sum.withheld_reads, sum.avoided, sum.injected,
      measured.replies > 0 ? real_usage(measured) : "");
}

std::string rows_of(const Book& book, std::string_view start, int64_t max_sessions) {
  std::string rows;
  std::set<std::pair<std::string, std::string>> listed; // A session can have several rows.
  for (const BookedSession& session : book.newest(max_sessions)) {
    const Measured measured = listed.emplace(session.agent, session.id).second
                                  ? book.meter().of_session(session.agent, session.id)
                                  : Measured();
    rows.append(rows.empty() ? "" : ",\n    ").append(start);
    rows.append(row_middle(session, measured)).append(session.files, 1);
  }
  return rows;
}

std::string with_null_for_rows(std::string_view ledger, std::string_view start) {
  std::string kept;
  for (const std::string_view line : text::lines(ledger)) {
    const bool is_row = text::trim_start(line).starts_with(start) &&
                        (line.ends_with("]}") || line.ends_with("]},"));
    kept.append(!is_row ? line : line.ends_with(',') ? "null," : "null").append("\n");
  }
  return kept;
}

Json lifetime_of(const Book& book) {
  const Totals sum = book.lifetime();
  Json lifetime = Json::object({{"total_tokens_estimated", sum.total()},
                                {"total_reads", sum.reads},
                                {"total_writes", sum.writes},
                                {"total_sessions", book.session_count()},
                                {"repeated_reads_blocked", sum.withheld_reads},
                                {"avoided_tokens_estimated", sum.avoided},
                                {"injection_tokens_estimated", sum.injected},
                                {"estimated_savings_vs_bare_cli", sum.net()}});
  if (const Measured measured = book.meter().lifetime(); measured.replies > 0) {
    lifetime.set("real_input_tokens", json_of(measured.tokens[input]))
        .set("real_output_tokens", json_of(measured.tokens[output]))
        .set("real_cache_read_tokens", json_of(measured.tokens[cache_read]))
        .set("real_cache_creation_tokens", json_of(measured.tokens[cache_write]))
        .set("real_api_calls", measured.replies);
  }
  return lifetime;
}

Json new_ledger(std::string_view since) {
  return Json::object({{"version", 1},
                       {"created_at", since},
                       {"lifetime", nullptr},
                       {"sessions", nullptr},
                       {"daemon_usage", Json::array()},
                       {"waste_flags", Json::array()},
                       {"optimization_report",
                        Json::object({{"last_generated", nullptr}, {"patterns", Json::array()}})}});
}

} // namespace

Json parse_ledger(std::string_view text) {
  try {
    Json ledger = Json::parse(text);
    if (!ledger.is_object() || (ledger.has("sessions") && !ledger["sessions"].is_array())) {
      throw Error("not an object with a list of sessions");
    }
    return ledger;
  } catch (const Error& error) {
    throw Error(text::format(".wolf/{}: {}. It is left as it is, and new figures wait in the "
                             "store; correct the file or delete it.",
                             ledger_file, error.what()));
  }
}

std::string rendered_ledger(std::optional<std::string_view> current, const Book& book,
                            int64_t max_sessions) {
  const std::string since = platform::iso_time(book.created());
  const std::string start = row_start(since);
  Json ledger = current ? parse_ledger(with_null_for_rows(*current, start)) : new_ledger(since);
  Json lifetime = ledger["lifetime"];
  if (!lifetime.is_null() && lifetime["counted_since"] != since) {
    ledger.set("earlier_lifetimes", ledger["earlier_lifetimes"].push(std::exchange(lifetime, {})));
  }
  for (const auto& [key, value] : lifetime_of(book).set("counted_since", since).members()) {
    lifetime.set(key, value);
  }

  Json sessions = Json::array();
  for (const Json& row : ledger["sessions"].items()) {
    if (!row.is_null() && !book.has_session(row["id"].view())) {
      sessions.push(row);
    }
  }
  const std::string rows = rows_of(book, start, max_sessions);
  const Json placeholder = "the rows counted since " + since;
  if (!rows.empty()) {
    sessions.push(placeholder);
  }
  ledger.set("lifetime", std::move(lifetime)).set("sessions", std::move(sessions));
  return text::replace_all(ledger.pretty(), placeholder.dump(), rows);
}

} // namespace wolf::ledger
