#include "modules/ledger/report.hpp"

#include "lib/platform/clock.hpp"
#include "lib/text/format.hpp"

namespace wolf::ledger {
namespace {

constexpr int64_t recent_sessions = 5;

Json& add_totals(Json& object, const Totals& sum) {
  return object.set("reads", sum.reads)
      .set("writes", sum.writes)
      .set("repeated_reads", sum.repeated_reads)
      .set("withheld_reads", sum.withheld_reads)
      .set("denials", sum.denials)
      .set("estimated", Json::object({{"total", sum.total()},
                                      {"avoided", sum.avoided},
                                      {"injected", sum.injected},
                                      {"net", sum.net()}}));
}

std::string figure(std::string_view label, int64_t value, std::string_view remark) {
  return text::format("  {:<10}{:>12}  {}\n", label, text::grouped(value), remark);
}

std::string summary_of(int64_t sessions, const Totals& sum) {
  return text::format("{}, {} ({} repeated), {}, {}\n\nEstimated tokens\n",
                      text::counted(sessions, "session"), text::counted(sum.reads, "read"),
                      text::grouped(sum.repeated_reads), text::counted(sum.writes, "write"),
                      text::counted(sum.denials, "denial")) +
         figure("total", sum.total(), "read and written by the agent") +
         figure("avoided", sum.avoided,
                text::counted(sum.withheld_reads, "read") + " withheld and not asked for again") +
         figure("injected", sum.injected, "digests, notes and denials from openwolf's hooks") +
         figure("net", sum.net(), sum.net() < 0 ? "openwolf has cost more than it saved" : "saved");
}

} // namespace

Result report_of(const Book& book) {
  const int64_t count = book.session_count();
  const Totals sum = book.lifetime();
  Result result{Json::object({{"sessions", count}}), summary_of(count, sum)};
  add_totals(result.data, sum);

  constexpr std::string_view row = "  {:<18}{:<10}{:>7}{:>8}{:>10}{:>10}{:>10}\n";
  if (count > 0) {
    result.text += "\nLatest sessions\n" + text::format(row, "started", "agent", "reads", "writes",
                                                        "avoided", "injected", "net");
  }
  Json recent = Json::array();
  for (const BookedSession& session : book.newest(recent_sessions)) {
    Json entry = Json::object({{"id", session.id},
                               {"agent", session.agent},
                               {"started", platform::iso_time(session.started)},
                               {"ended", platform::iso_time(session.ended)}});
    const Totals& own = session.totals;
    recent.push(add_totals(entry, own));
    result.text += text::format(row, platform::local_time(session.started, "%Y-%m-%d %H:%M"),
                                session.agent, own.reads, own.writes, text::grouped(own.avoided),
                                text::grouped(own.injected), text::grouped(own.net()));
  }
  result.data.set("recent_sessions", recent);
  return result;
}

} // namespace wolf::ledger
