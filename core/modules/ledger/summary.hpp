// The book's figures, added up for a report.
#pragma once

#include "modules/ledger/book.hpp"
#include "modules/ledger/prices.hpp"

#include <map>
#include <set>

namespace wolf::ledger {

struct Sum {
  int64_t sessions = 0;
  int64_t measured_sessions = 0;
  int64_t imported = 0;
  Totals estimated;
  Measured measured;
  std::optional<double> cost; // Of the models that have a price.
  std::set<std::string> unpriced;
};

using Groups = std::map<std::string, Sum>;

struct Summary {
  Selection selection;
  std::string by; // "agent", "model", "day", "session", or empty for no groups.
  Sum whole;
  Groups groups;
  Groups days;
  std::vector<std::pair<BookedSession, Sum>> recent;
  std::vector<std::string> problems;
  Json waste_flags;
  int64_t claimed = 0; // By older tools. It belongs to no day or agent.

  // No estimate knows its model.
  bool groups_have_estimates() const { return by != "model"; }
};

// The costliest first.
std::vector<std::pair<std::string, Share>> shares_of(const Totals& totals);
// The command that switches it off; empty if that is not to be advised.
std::string switch_for(const std::string& source, const Share& share);

Summary summary_of(const Book& book, const Prices& prices, Selection selection, std::string by);

} // namespace wolf::ledger
