#include "modules/ledger/report.hpp"

#include "contracts/host.hpp"
#include "util/platform/calendar.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ctime>

namespace wolf::ledger {
namespace {

constexpr int longest_span = 9999;

// By the calendar and at noon, so that a change of the clocks moves no date.
std::string day_from(std::tm parts, int days) {
  parts.tm_mday += days;
  parts.tm_hour = 12;
  parts.tm_isdst = -1;
  return day_of(static_cast<int64_t>(std::mktime(&parts)) * 1000);
}

// "7d" is today and the six days before it.
std::string first_day(const std::string& since) {
  const std::string span = text::equals_ignoring_case(since, "today") ? "1d" : text::lower(since);
  int count = 0;
  const std::string_view unit = std::from_chars(span.data(), span.data() + span.size(), count).ptr;
  if ((unit == "d" || unit == "w") && count > 0 && count <= longest_span) {
    return day_from(platform::local_parts(platform::now_ms()), 1 - count * (unit == "w" ? 7 : 1));
  }
  if (const auto parts = platform::date_parts(since); parts && day_from(*parts, 0) == since) {
    return since;
  }
  throw Error(text::format(
      "--since takes a date such as 2026-05-01, today, or a span such as 7d or 4w, not '{}'",
      since));
}

void check_agent(const Host& host, const Book& book, const std::string& agent) {
  if (!book.sessions({.agent = agent}).empty()) {
    return;
  }
  std::vector<std::string> adapters;
  for (const host::Plugins::Plugin& plugin : call<host::Plugins>(host)) {
    if (plugin.kind == "adapter") {
      adapters.push_back(plugin.name);
    }
  }
  if (std::ranges::find(adapters, agent) == adapters.end()) {
    throw Error(text::format("there is no agent '{}'; --agent takes one of {}", agent,
                             text::join(adapters, ", ")));
  }
}

Selection selection_of(const Host& host, const Book& book, const Report::Request& request) {
  Selection selection{.agent = text::lower(request.agent)};
  if (request.since) {
    selection.since = first_day(*request.since);
  }
  if (!selection.agent.empty()) {
    check_agent(host, book, selection.agent);
  }
  return selection;
}

Json& with_estimates(Json& object, const Totals& sum) {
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

Json& add_measured(Json& object, const Sum& sum) {
  Json measured = Json::object();
  for (const TokenKind kind : {input, cache_read, cache_write, output}) {
    measured.set(token_kinds.at(kind), json_of(sum.measured.tokens.at(kind)));
  }
  return object.set("measured", std::move(measured))
      .set("replies", sum.measured.replies > 0 ? Json(sum.measured.replies) : Json())
      .set("cost_usd", sum.cost ? Json(std::round(*sum.cost * 1e6) / 1e6) : Json())
      .set("unpriced_models", Json::array_of(sum.unpriced));
}

Json groups_of(const Summary& summary) {
  Json groups = Json::array();
  for (const auto& [name, sum] : summary.groups) {
    Json group = Json::object({{summary.by, name}, {"estimated", nullptr}});
    if (summary.groups_have_estimates()) {
      group.set("sessions", sum.sessions).set("measured_sessions", sum.measured_sessions);
      with_estimates(group, sum.estimated);
    }
    groups.push(add_measured(group, sum));
  }
  return groups;
}

Json modules_of(const Totals& totals) {
  Json modules = Json::array();
  for (const auto& [name, share] : shares_of(totals)) {
    const std::string switch_off = switch_for(name, share);
    modules.push(Json::object({{"module", name},
                               {"avoided", share.avoided},
                               {"injected", share.injected},
                               {"net", share.net()},
                               {"denials", share.denials},
                               {"switch_off", switch_off.empty() ? Json() : Json(switch_off)}}));
  }
  return modules;
}

Json data_of(const Summary& summary) {
  Json data = Json::object({{"sessions", summary.whole.sessions},
                            {"measured_sessions", summary.whole.measured_sessions}});
  add_measured(with_estimates(data, summary.whole.estimated), summary.whole);
  data.set("by_module", modules_of(summary.whole.estimated))
      .set("waste_flags", summary.waste_flags);
  if (summary.whole.imported > 0 || summary.claimed > 0) {
    data.set("imported", Json::object({{"sessions", summary.whole.imported},
                                       {"unverified_savings",
                                        summary.claimed > 0 ? Json(summary.claimed) : Json()}}));
  }
  if (!summary.selection.since.empty()) {
    data.set("since", summary.selection.since);
  }
  if (!summary.by.empty()) {
    data.set("groups", groups_of(summary));
  }
  Json recent = Json::array();
  for (const auto& [session, sum] : summary.recent) {
    Json entry = Json::object({{"id", session.id},
                               {"agent", session.agent},
                               {"started", platform::iso_time(session.started)},
                               {"ended", platform::iso_time(session.ended)}});
    recent.push(add_measured(with_estimates(entry, sum.estimated), sum));
  }
  return data.set("recent_sessions", recent).set("unmeasured", Json::array_of(summary.problems));
}

} // namespace

Result report_of(const Host& host, const Book& book, const Report::Request& request) {
  Summary summary = summary_of(book, Prices(host), selection_of(host, book, request), request.by);
  summary.waste_flags = waste_flags(host, book, summary.selection);
  return answer<Report>(data_of(summary), text_of(summary, call<host::Info>(host).terminal));
}

} // namespace wolf::ledger
