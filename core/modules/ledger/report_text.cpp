#include "modules/ledger/report.hpp"

#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <cmath>

namespace wolf::ledger {
namespace {

constexpr size_t chart_rows = 14;
constexpr double chart_width = 32;

using Row = std::vector<std::string>;

// The first `labels` columns are set to the left, and the figures after them to the right.
std::string table(std::string_view title, const std::vector<Row>& rows, size_t labels = 1) {
  std::vector<size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], row[column].size());
    }
  }
  std::string lines = text::format("\n{}\n", title);
  for (const Row& row : rows) {
    for (size_t column = 0; column < row.size(); ++column) {
      const std::string gap(widths[column] - row[column].size(), ' ');
      lines.append("  ").append(column < labels ? row[column] + gap : gap + row[column]);
    }
    lines += '\n';
  }
  return lines;
}

std::string shown(Figure figure) { return figure ? text::grouped(*figure) : "-"; }

std::string shown_cost(const Sum& sum) {
  if (!sum.cost) {
    return "-";
  }
  const int decimals = *sum.cost > 0 && *sum.cost < 0.01 ? 6 : 2; // "$0.00" would read as free.
  return text::format("${:.{}f}{}", *sum.cost, decimals, sum.unpriced.empty() ? "" : "+");
}

std::string figure(std::string_view label, std::string_view value, std::string_view remark = {}) {
  return text::format("  {:<12}{:>14}{}{}\n", label, value, remark.empty() ? "" : "  ", remark);
}

std::string shown_share(const Totals& sum, int64_t cost) {
  const std::optional<double> percent = sum.percent_of_bill(cost);
  return percent ? text::format("{:+.2f}%", *percent) : "-";
}

std::string worth_part(const Sum& whole) {
  const Totals& sum = whole.estimated;
  const std::string unpriced = text::counted(whole.unpriced_sessions(), "session");
  if (sum.bill == 0) {
    return whole.sessions == 0 ? "There is no session to price yet.\n"
                               : text::format("openwolf's share of the bill is not known: the "
                                              "requests of {} were not measured one by one.\n",
                                              unpriced);
  }
  return text::format("openwolf {} {:.2f}% {} the bill, by its own estimate.\n",
                      sum.worth() < 0 ? "added" : "saved",
                      std::abs(*sum.percent_of_bill(sum.worth())), sum.worth() < 0 ? "to" : "of") +
         figure("bill", shown(sum.bill),
                "in uncached input tokens, measured in " +
                    text::counted(sum.priced_sessions, "session")) +
         figure("saved", shown(sum.saved_cost),
                "text kept out of the requests that would have carried it") +
         figure("added", shown(sum.added_cost),
                "openwolf's text, in each request that carried it") +
         figure("retries", shown(sum.retry_cost),
                text::counted(sum.retries, "request") + " that it caused") +
         (whole.unpriced_sessions() == 0
              ? ""
              : text::format("  This leaves out {} whose requests were not measured one by one.\n",
                             unpriced));
}

std::string help_part(const Totals& sum) {
  const auto add = [](std::vector<std::string>& parts, int64_t count, std::string_view noun) {
    if (count > 0) {
      parts.push_back(text::counted(count, noun));
    }
  };
  const auto listed = [](const std::vector<std::string>& parts) {
    return parts.empty() ? "nothing" : text::join(parts, ", ");
  };
  std::vector<std::string> stopped;
  add(stopped, sum.denied_writes, "write");
  add(stopped, sum.denied_commands, "command");
  add(stopped, sum.denials - sum.denied_writes - sum.denied_commands,
      stopped.empty() ? "call" : "other call");
  std::vector<std::string> supplied;
  for (const Supply& supply : supplies_of(sum)) {
    add(supplied, supply.count, supply.noun);
  }
  return text::format(
      "\nBeside that, and with no price put on it\n  Rules stopped {}.\n  Memory supplied {}.\n\n",
      listed(stopped), listed(supplied));
}

std::string project_table(const std::vector<ProjectSum>& projects) {
  std::vector<Row> rows{{"project", "sessions", "bill", "net", "stopped"}};
  std::string problems;
  for (const auto& [root, sum, problem] : projects) {
    const Totals& own = sum.estimated;
    if (problem.empty()) {
      rows.push_back({root, shown(sum.sessions), own.bill > 0 ? shown(own.bill) : "-",
                      shown_share(own, own.worth()), shown(own.denials)});
    } else {
      problems += text::format("  {} is left out: {}\n", root, problem);
    }
  }
  return table("By project", rows) + problems;
}

std::string headline(const Summary& summary) {
  const Totals& sum = summary.whole.estimated;
  const auto& [since, agent] = summary.selection;
  return text::format("{}{}{}, {} ({} repeated), {}, {}\n",
                      text::counted(summary.whole.sessions, "session"),
                      agent.empty() ? "" : " of " + agent, since.empty() ? "" : " since " + since,
                      text::counted(sum.reads, "read"), text::grouped(sum.repeated_reads),
                      text::counted(sum.writes, "write"), text::counted(sum.denials, "denial"));
}

std::string measured_part(const Summary& summary) {
  const Sum& sum = summary.whole;
  const auto& tokens = sum.measured.tokens;
  std::string lines = "\nMeasured tokens, from the agents' own records\n";
  if (sum.measured.replies == 0) {
    lines += "  none; they are read at the end of each turn\n";
  } else {
    lines +=
        figure("input", shown(tokens[input]), "not cached") +
        figure("cache read", shown(tokens[cache_read])) +
        figure("cache write", shown(tokens[cache_write])) +
        figure("output", shown(tokens[output]), "with reasoning") +
        figure("replies", shown(sum.measured.replies),
               "in " + text::counted(sum.measured_sessions, "session")) +
        figure("cost", shown_cost(sum),
               sum.unpriced.empty() ? "at your prices"
                                    : "no price is known for " + text::join(sum.unpriced, ", "));
  }
  if (!sum.unpriced.empty()) {
    lines += "  Add prices to ~/.openwolf/prices.toml, in dollars for a million tokens: a line\n"
             "  [\"MODEL\"], then input = N, cache_read, cache_write, cache_write_1h and output.\n";
  }
  for (const std::string& problem : summary.problems) {
    lines += text::format("  Some usage was not measured for {}\n", problem);
  }
  return lines;
}

std::string estimated_part(const Totals& sum) {
  return "\nEstimated tokens, each counted once\n" +
         figure("total", shown(sum.total()), "read and written by the agent") +
         figure("avoided", shown(sum.avoided),
                text::counted(sum.withheld_reads, "withheld read") +
                    " and any cut output, unless asked for again") +
         figure("injected", shown(sum.injected),
                "openwolf's own text, and the calls that it caused") +
         figure("net", shown(sum.net()),
                sum.net() < 0 ? "openwolf has added more tokens than it saved" : "saved") +
         (sum.denials == 0
              ? ""
              : figure("denials", shown(sum.denials),
                       "calls that your rules stopped; what that saved is not counted in net"));
}

std::string module_table(const Totals& sum) {
  std::vector<Row> rows{{"module", "avoided", "injected", "net", "of the bill", "denials"}};
  std::string switches;
  for (const auto& [name, share] : shares_of(sum)) {
    const std::string switch_off = switch_for(name, share);
    rows.push_back({name, shown(share.avoided), shown(share.injected), shown(share.net()),
                    shown_share(sum, share.worth), shown(share.denials)});
    if (share.avoided < share.injected && !switch_off.empty()) {
      switches += text::format("  {:<14}{}\n", name, switch_off);
    }
  }
  return rows.size() == 1
             ? ""
             : table("Estimated, by module", rows) +
                   (switches.empty()
                        ? ""
                        : "\nTo switch off what costs more than it saves\n" + switches);
}

std::string waste_part(const Json& flags) {
  std::string lines = flags.empty() ? "" : "\nWaste in the last two weeks\n";
  for (const Json& flag : flags.items()) {
    const int64_t tokens = flag["tokens_wasted"].integer();
    lines += text::format("  {}{}\n    {}\n", flag["description"].view(),
                          tokens > 0 ? ": " + text::counted(tokens, "token") : "",
                          flag["suggestion"].view());
  }
  return lines;
}

std::string imported_part(const Summary& summary) {
  if (summary.whole.imported == 0 && summary.claimed == 0) {
    return "";
  }
  return "\nImported from an older tool\n" +
         figure("sessions", shown(summary.whole.imported), "counted above, as it recorded them") +
         (summary.claimed == 0 ? ""
                               : figure("savings", shown(summary.claimed),
                                        "its own claim: unverified, and not in net"));
}

std::string group_tables(const Summary& summary) {
  std::vector<Row> measured{{summary.by, "input", "cache read", "cache write", "output", "cost"}};
  std::vector<Row> estimated{
      {summary.by, "sessions", "total", "avoided", "injected", "net", "of the bill"}};
  for (const auto& [name, sum] : summary.groups) {
    const auto& tokens = sum.measured.tokens;
    const Totals& own = sum.estimated;
    measured.push_back({name, shown(tokens[input]), shown(tokens[cache_read]),
                        shown(tokens[cache_write]), shown(tokens[output]), shown_cost(sum)});
    estimated.push_back({name, shown(sum.sessions), shown(own.total()), shown(own.avoided),
                         shown(own.injected), shown(own.net()), shown_share(own, own.worth())});
  }
  return table("Measured, by " + summary.by, measured) +
         (summary.groups_have_estimates() ? table("Estimated, by " + summary.by, estimated) : "");
}

std::string recent_table(const Summary& summary) {
  std::vector<Row> rows{
      {"started", "agent", "reads", "writes", "avoided", "injected", "net", "of the bill"}};
  for (const auto& [session, sum] : summary.recent) {
    const Totals& own = sum.estimated;
    rows.push_back({platform::local_time(session.started, "%Y-%m-%d %H:%M"), session.agent,
                    shown(own.reads), shown(own.writes), shown(own.avoided), shown(own.injected),
                    shown(own.net()), shown_share(own, own.worth())});
  }
  return table("Latest sessions, estimated", rows, 2);
}

// The latest days, or else the largest groups.
std::string chart(const Summary& summary) {
  const bool by_day = summary.by.empty() || summary.by == "day";
  std::multimap<int64_t, std::string> ranked;
  const Groups& groups = by_day ? summary.days : summary.groups;
  for (const auto& [name, sum] : groups) {
    ranked.emplace(by_day ? 0 : sum.measured.total(), name);
  }
  int64_t largest = 1;
  size_t width = 0;
  while (ranked.size() > chart_rows) {
    ranked.erase(ranked.begin());
  }
  for (const auto& [rank, name] : ranked) {
    largest = std::max(largest, groups.at(name).measured.total());
    width = std::max(width, name.size());
  }
  std::string lines = text::format("\nAll measured tokens, by {}\n", by_day ? "day" : summary.by);
  for (const auto& [rank, name] : ranked) {
    const Measured& measured = groups.at(name).measured;
    const double share = static_cast<double>(measured.total()) / static_cast<double>(largest);
    const std::string bar(static_cast<size_t>(std::ceil(share * chart_width)), '#');
    lines += text::format("  {:<{}}  {} {}\n", name, width, text::replace_all(bar, "#", "\u2587"),
                          measured.replies > 0 ? shown(measured.total()) : "-");
  }
  return lines;
}

} // namespace

std::string text_of(const Summary& summary, bool with_chart) {
  return worth_part(summary.whole) + help_part(summary.whole.estimated) + headline(summary) +
         (summary.projects ? project_table(*summary.projects) : "") + measured_part(summary) +
         estimated_part(summary.whole.estimated) + module_table(summary.whole.estimated) +
         waste_part(summary.waste_flags) + imported_part(summary) +
         (summary.groups.empty() ? "" : group_tables(summary)) +
         (summary.by.empty() && !summary.recent.empty() ? recent_table(summary) : "") +
         (with_chart && summary.whole.measured.replies > 0 ? chart(summary) : "");
}

} // namespace wolf::ledger
