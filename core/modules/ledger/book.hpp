#pragma once

#include "modules/ledger/meter.hpp"
#include "modules/ledger/tally.hpp"

#include <openwolf/host.hpp>

#include <string>
#include <vector>

namespace wolf::ledger {

struct BookedSession {
  std::string agent;
  std::string id;
  int64_t started = 0;
  int64_t ended = 0;
  std::string day;
  int64_t stands_for = 1;
  Totals totals;
  std::string files; // The JSON {reads, writes}. Only `newest` gives it.
};

// The ledger's store: one row for each session, replaced whenever its log has grown, and the
// meter's figures. schema.hpp describes the tables.
class Book {
public:
  explicit Book(Host host);

  // In one transaction, since each waits for the disk.
  void book_turn(const SessionInfo& session, std::string_view transcript);
  // Books the sessions that are in mid-turn, or whose last turn never ended.
  void catch_up();

  const Meter& meter() const { return meter_; }
  int64_t created() const;
  int64_t session_count() const;
  Totals lifetime() const;
  // Both give the oldest first.
  std::vector<BookedSession> newest(int64_t count) const;
  std::vector<BookedSession> sessions(const Selection& selection) const;
  bool has_session(std::string_view id) const;

private:
  void book_estimates(const SessionInfo& session);

  Host host_;
  Store store_;
  Meter meter_;
};

} // namespace wolf::ledger
