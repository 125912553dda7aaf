#pragma once

#include <openwolf/session.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace wolf::ledger {

struct Totals {
  int64_t reads = 0;
  int64_t writes = 0;
  int64_t repeated_reads = 0; // Whole reads of a file that the actor had read and not changed.
  int64_t withheld_reads = 0; // Those not asked for again in full.
  int64_t denials = 0;
  int64_t read_tokens = 0;
  int64_t write_tokens = 0;
  int64_t avoided = 0;
  int64_t injected = 0;

  int64_t total() const { return read_tokens + write_tokens; }
  int64_t net() const { return avoided - injected; }
};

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
  Totals totals;
  std::map<std::string, FileUse> reads;
  std::map<std::string, FileUse> writes;
};

// Counts a session's whole log afresh, so that booking it again can never count anything twice.
Tally tally_of(const std::vector<Record>& log);

} // namespace wolf::ledger
