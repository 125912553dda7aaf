#include "modules/ledger/ledger_file.hpp"

#include "lib/platform/clock.hpp"
#include "lib/text/format.hpp"

namespace wolf::ledger {
namespace {

Json session_row(const BookedSession& session) {
  const Totals& sum = session.totals;
  return Json::object({{"id", session.id},
                       {"agent", session.agent},
                       {"started", platform::iso_time(session.started)},
                       {"ended", platform::iso_time(session.ended)},
                       {"reads", session.files["reads"]},
                       {"writes", session.files["writes"]},
                       {"totals", Json::object({{"input_tokens_estimated", sum.read_tokens},
                                                {"output_tokens_estimated", sum.write_tokens},
                                                {"reads_count", sum.reads},
                                                {"writes_count", sum.writes},
                                                {"repeated_reads_blocked", sum.withheld_reads},
                                                {"avoided_tokens_estimated", sum.avoided},
                                                {"injection_tokens_estimated", sum.injected}})}});
}

Json lifetime_of(const Book& book) {
  const Totals sum = book.lifetime();
  return Json::object({{"total_tokens_estimated", sum.total()},
                       {"total_reads", sum.reads},
                       {"total_writes", sum.writes},
                       {"total_sessions", book.session_count()},
                       {"repeated_reads_blocked", sum.withheld_reads},
                       {"avoided_tokens_estimated", sum.avoided},
                       {"injection_tokens_estimated", sum.injected},
                       {"estimated_savings_vs_bare_cli", sum.net()}});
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

std::string rendered_ledger(Json current, const Book& book, int64_t max_sessions) {
  const std::string since = platform::iso_time(book.created());
  Json ledger =
      current.is_object()
          ? std::move(current)
          : Json::object({{"version", 1},
                          {"created_at", since},
                          {"lifetime", nullptr},
                          {"sessions", nullptr},
                          {"daemon_usage", Json::array()},
                          {"waste_flags", Json::array()},
                          {"optimization_report", Json::object({{"last_generated", nullptr},
                                                                {"patterns", Json::array()}})}});
  Json lifetime = ledger["lifetime"];
  if (!lifetime.is_null() && lifetime["counted_since"] != since) {
    ledger.set("earlier_lifetimes", ledger["earlier_lifetimes"].push(std::exchange(lifetime, {})));
  }
  for (const auto& [key, value] : lifetime_of(book).set("counted_since", since).members()) {
    lifetime.set(key, value);
  }

  Json sessions = Json::array();
  for (const Json& row : ledger["sessions"].items()) {
    if (!book.has_session(row["id"].view())) {
      sessions.push(row);
    }
  }
  for (const BookedSession& session : book.newest(max_sessions)) {
    sessions.push(session_row(session));
  }
  return ledger.set("lifetime", std::move(lifetime)).set("sessions", std::move(sessions)).pretty();
}

} // namespace wolf::ledger
