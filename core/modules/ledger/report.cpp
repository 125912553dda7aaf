#include "modules/ledger/report.hpp"

#include "contracts/host.hpp"
#include "modules/ledger/prices.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/since.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <cmath>

namespace wolf::ledger {
namespace {

// An older tool's sessions may be of an agent that has no adapter.
void check_agent(const Host& host, const Summary& summary) {
  const std::string& agent = summary.selection.agent;
  if (agent.empty() || summary.whole.sessions > 0 ||
      (!summary.projects && !Book(host).sessions({.agent = agent}).empty())) {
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

Json percent_of(const Totals& totals, int64_t cost) {
  const std::optional<double> percent = totals.percent_of_bill(cost);
  return percent ? Json(std::round(*percent * 1000) / 1000) : Json();
}

Json& with_worth(Json& object, const Sum& sum) {
  const Totals& own = sum.estimated;
  const auto priced = [&](int64_t figure) { return own.bill > 0 ? Json(figure) : Json(); };
  Json supplied = Json::object();
  for (const Supply& supply : supplies_of(own)) {
    supplied.set(supply.key, supply.count);
  }
  return object
      .set("worth", Json::object({{"net_percent", percent_of(own, own.worth())},
                                  {"net", priced(own.worth())},
                                  {"bill", priced(own.bill)},
                                  {"saved", priced(own.saved_cost)},
                                  {"added", priced(own.added_cost)},
                                  {"retries", priced(own.retries)},
                                  {"retry_cost", priced(own.retry_cost)},
                                  {"priced_sessions", own.priced_sessions},
                                  {"unpriced_sessions", sum.unpriced_sessions()}}))
      .set("stopped", Json::object({{"calls", own.denials},
                                    {"writes", own.denied_writes},
                                    {"commands", own.denied_commands}}))
      .set("supplied", std::move(supplied));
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

Json& with_counts(Json& object, const Sum& sum) {
  with_worth(object, sum)
      .set("sessions", sum.sessions)
      .set("measured_sessions", sum.measured_sessions);
  return with_estimates(object, sum.estimated);
}

Json projects_of(const std::vector<ProjectSum>& projects) {
  Json listed = Json::array();
  for (const auto& [root, sum, problem] : projects) {
    Json entry = Json::object({{"root", root}});
    listed.push(problem.empty() ? add_measured(with_counts(entry, sum), sum)
                                : entry.set("problem", problem));
  }
  return listed;
}

Json groups_of(const Summary& summary) {
  Json groups = Json::array();
  for (const auto& [name, sum] : summary.groups) {
    Json group = Json::object({{summary.by, name}, {"estimated", nullptr}});
    if (summary.groups_have_estimates()) {
      with_counts(group, sum);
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
                               {"net_percent", percent_of(totals, share.worth)},
                               {"denials", share.denials},
                               {"switch_off", switch_off.empty() ? Json() : Json(switch_off)}}));
  }
  return modules;
}

Json data_of(const Summary& summary) {
  Json data = Json::object();
  add_measured(with_counts(data, summary.whole), summary.whole);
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
  if (summary.projects) {
    data.set("projects", projects_of(*summary.projects));
  }
  Json recent = Json::array();
  for (const auto& [session, sum] : summary.recent) {
    Json entry = Json::object({{"id", session.id},
                               {"agent", session.agent},
                               {"started", platform::iso_time(session.started)},
                               {"ended", platform::iso_time(session.ended)}});
    recent.push(add_measured(with_estimates(with_worth(entry, sum), sum.estimated), sum));
  }
  return data.set("recent_sessions", recent).set("unmeasured", Json::array_of(summary.problems));
}

} // namespace

Extract extract_of(const Host& host, const Selection& selection) {
  Book book(host);
  book.catch_up(host.session().list());
  const bool is_whole = selection.since.empty() && selection.agent.empty();
  Extract extract{.sessions = book.sessions(selection),
                  .usage = book.meter().rows(selection),
                  .problems = book.meter().problems(selection),
                  .waste_flags = waste_flags(host, book, selection).items(),
                  .claimed = is_whole ? book.claimed() : 0};
  const Prices prices(host);
  for (UsageRow& row : extract.usage) {
    row.cost = prices.cost_of(row.model, row.measured);
  }
  return extract;
}

Result report_of(const Host& host, const Report::Request& request) {
  const Selection selection{request.since ? platform::first_day(*request.since) : "",
                            text::lower(request.agent)};
  const Summary summary = request.all
                              ? summary_of_projects(host, selection, request.by)
                              : summary_of(extract_of(host, selection), selection, request.by);
  check_agent(host, summary);
  return answer<Report>(data_of(summary), text_of(summary, call<host::Info>(host).terminal));
}

} // namespace wolf::ledger
