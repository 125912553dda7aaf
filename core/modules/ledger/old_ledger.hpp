// The ledgers of OpenWolf 1.x and 2.x, OpenWolf Enhanced and LiteWolf.
#pragma once

#include "modules/ledger/measured.hpp"
#include "modules/ledger/rows.hpp"

#include <openwolf/host.hpp>

namespace wolf::ledger {

struct OldSession {
  BookedSession session;
  std::map<std::string, Measured> usage; // By model.
  Json row;
};

struct OldLedger {
  std::vector<OldSession> sessions; // The last row of each: the earlier ones are its beginnings.
  int64_t claimed = 0;
  std::vector<std::string> damage; // Each names the file, the place and the remedy.
};

// What can be read of `file`, the bytes of token-ledger.json, and of 2.x's side folders.
OldLedger read_old_ledger(const Host& host, const std::optional<std::string>& file);

// A row's agent and id, which are made up from what it has if it lacks them.
std::pair<std::string, std::string> identity_of(const Json& row);

// Copies the file into backups/, unless a backup there holds these bytes.
void ensure_backup(const Host& host, const std::string& file);

} // namespace wolf::ledger
