#include "modules/ledger/summary.hpp"

#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::ledger {
namespace {

constexpr size_t recent_sessions = 5;

std::string session_name(const std::string& id) { return id.empty() ? "(folded)" : id; }

std::string model_of(const UsageRow& row) { return row.model.empty() ? "unknown" : row.model; }

void add_usage(Sum& sum, const UsageRow& row) {
  sum.measured.add(row.measured);
  if (row.cost) {
    sum.cost = sum.cost.value_or(0) + *row.cost;
  } else {
    sum.unpriced.insert(model_of(row));
  }
}

void add_estimates(Summary& summary, const std::vector<BookedSession>& sessions,
                   const std::vector<UsageRow>& usage) {
  std::set<std::pair<std::string_view, std::string_view>> measured;
  for (const UsageRow& row : usage) {
    if (row.measured.replies > 0 && !row.session.empty()) {
      measured.emplace(row.agent, row.session);
    }
  }
  for (const BookedSession& session : sessions) {
    const auto add_to = [&](Sum& sum) {
      sum.sessions += session.stands_for;
      sum.measured_sessions +=
          measured.contains({session.agent, session.id}) ? session.stands_for : session.measured;
      sum.imported += session.imported;
      add(sum.estimated, session.totals);
    };
    add_to(summary.whole);
    if (const std::string& by = summary.by; !by.empty() && summary.groups_have_estimates()) {
      add_to(summary.groups[by == "agent" ? session.agent
                            : by == "day" ? session.day
                                          : session_name(session.id)]);
    }
  }
  for (size_t index = sessions.size() - std::min(sessions.size(), recent_sessions);
       index < sessions.size(); ++index) {
    if (!sessions[index].id.empty()) {
      Sum& sum = summary.recent.emplace_back(sessions[index], Sum()).second;
      sum.sessions = sessions[index].stands_for;
      sum.estimated = sessions[index].totals;
    }
  }
}

void add_usage(Summary& summary, const UsageRow& row) {
  add_usage(summary.whole, row);
  add_usage(summary.days[row.day], row);
  if (const std::string& by = summary.by; !by.empty()) {
    add_usage(summary.groups[by == "agent"   ? row.agent
                             : by == "day"   ? row.day
                             : by == "model" ? model_of(row)
                                             : session_name(row.session)],
              row);
  }
  for (auto& [session, sum] : summary.recent) {
    if (session.id == row.session && session.agent == row.agent) {
      add_usage(sum, row);
      break;
    }
  }
}

} // namespace

// What enforces rules, carries them to the model or hides private text is not there to save tokens.
// "hook" stands for the host's own answers.
std::string switch_for(const std::string& source, const Share& share) {
  if (share.denials > 0 ||
      text::is_listed(source, "cerebrum bugs digest instructions privacy hook")) {
    return "";
  }
  return (source == "mcp" ? "openwolf adapters disable " : "openwolf modules disable ") + source;
}

std::vector<std::pair<std::string, Share>> shares_of(const Totals& totals) {
  std::vector<std::pair<std::string, Share>> shares(totals.shares.begin(), totals.shares.end());
  std::ranges::stable_sort(shares, {}, [](const auto& each) { return each.second.net(); });
  return shares;
}

std::vector<Supply> supplies_of(const Totals& totals) {
  const auto notes_of = [&](const std::string& module) {
    const auto share = totals.shares.find(module);
    return share == totals.shares.end() ? 0 : share->second.notes;
  };
  return {{"digests", "digest", notes_of("digest")},
          {"project_notes", "project note", notes_of("cerebrum")},
          {"known_fixes", "fixed bug", notes_of("bugs")},
          {"recalls", "recalled passage", notes_of("recall")},
          {"file_hints", "file hint", notes_of("anatomy")}};
}

Summary summary_of(const Extract& extract, Selection selection, std::string by) {
  Summary summary;
  summary.selection = std::move(selection);
  summary.by = std::move(by);
  add_estimates(summary, extract.sessions, extract.usage);
  for (const UsageRow& row : extract.usage) {
    add_usage(summary, row);
  }
  summary.problems = extract.problems;
  summary.waste_flags = Json::array_of(extract.waste_flags);
  summary.claimed = extract.claimed;
  return summary;
}

} // namespace wolf::ledger
