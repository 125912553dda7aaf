#pragma once

#include "modules/ledger/overhead.hpp"
#include "modules/ledger/savings.hpp"
#include "modules/ledger/totals.hpp"

#include <openwolf/session.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace wolf::ledger {

struct FileUse {
  int64_t count = 0;
  int64_t tokens = 0;
  bool repeated = false;
  std::string change;
};

// What one session read, wrote, was spared and was told.
struct Tally {
  int64_t started = 0;
  int64_t ended = 0;
  int64_t logged_until = 0; // The time of the last record of any kind.
  bool began_by_resuming = false;
  Totals totals;
  std::map<std::string, FileUse> reads;
  std::map<std::string, FileUse> writes;
  std::vector<Saving> savings;
};

// Counts a session's whole log afresh, so that booking it again can never count anything twice.
Tally tally_of(const std::vector<Record>& log, const Framing& framing);

} // namespace wolf::ledger
