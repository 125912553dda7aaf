// The book's figures, added up for a report.
#pragma once

#include "modules/ledger/book.hpp"

#include <map>
#include <set>

namespace wolf::ledger {

// What a report takes from one book, or from several.
struct Extract {
  std::vector<BookedSession> sessions{}; // The folded ones first, and then the oldest.
  std::vector<UsageRow> usage{};
  std::vector<std::string> problems{};
  std::vector<Json> waste_flags{};
  int64_t claimed = 0;
  WOLF_FIELDS(sessions, usage, problems, waste_flags, claimed)
};

struct Sum {
  int64_t sessions = 0;
  int64_t measured_sessions = 0;
  int64_t imported = 0;
  Totals estimated;
  Measured measured;
  std::optional<double> cost; // Of the models that have a price.
  std::set<std::string> unpriced;

  int64_t unpriced_sessions() const { return sessions - estimated.priced_sessions; }
};

struct ProjectSum {
  std::string root;
  Sum sum{};
  std::string problem{}; // Why it is left out.
};

using Groups = std::map<std::string, Sum>;

struct Summary {
  Selection selection;
  std::string by; // "agent", "model", "day", "session", or empty for no groups.
  Sum whole;
  Groups groups;
  Groups days;
  std::vector<std::pair<BookedSession, Sum>> recent;
  std::optional<std::vector<ProjectSum>> projects; // Only if it spans them.
  std::vector<std::string> problems;
  Json waste_flags;
  int64_t claimed = 0; // By older tools. It belongs to no day or agent.

  // No estimate knows its model.
  bool groups_have_estimates() const { return by != "model"; }
};

// A kind of hint that comes from what was remembered.
struct Supply {
  std::string_view key; // In JSON.
  std::string_view noun;
  int64_t count = 0;
};

std::vector<Supply> supplies_of(const Totals& totals);

// The costliest first.
std::vector<std::pair<std::string, Share>> shares_of(const Totals& totals);
// The command that switches it off; empty if that is not to be advised.
std::string switch_for(const std::string& source, const Share& share);

Summary summary_of(const Extract& extract, Selection selection, std::string by);

} // namespace wolf::ledger
