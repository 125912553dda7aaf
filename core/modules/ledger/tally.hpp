#pragma once

#include "modules/ledger/account.hpp"
#include "modules/ledger/savings.hpp"

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace wolf::ledger {

struct FileUse {
  int64_t count = 0; // Of reads; 0 for a write.
  int64_t tokens = 0;
  bool repeated = false;
  std::string change;
};

// What one session read, wrote, was spared and was told.
struct Tally : Account {
  int64_t started = 0;
  int64_t ended = 0;
  int64_t logged_until = 0; // The time of the last record of any kind.
  bool began_by_resuming = false;
  bool has_ended_turn = false;
  std::map<std::string, FileUse> reads;
  std::map<std::string, FileUse> writes;
  std::vector<Balance::Outcome> savings;
};

// Counts a session's whole log afresh, so that booking it again can never count anything twice.
Tally tally_of(const Host& host, std::string_view agent, const std::vector<Record>& log);

// Logs the tokens of the instruction block and the MCP server as a context begins, since the
// wiring may change before the session is booked.
void log_standing_text(const Host& host, const Event& start);

} // namespace wolf::ledger
