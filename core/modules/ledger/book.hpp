#pragma once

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
  Totals totals;
  Json files; // {reads, writes}, as token-ledger.json lists them.
};

// The ledger's store: one row for each session, replaced whenever its log has grown.
class Book {
public:
  explicit Book(Host host);

  void book(const SessionInfo& session);
  // Books the sessions that are in mid-turn, or whose last turn never ended.
  void catch_up();

  int64_t created() const;
  int64_t session_count() const;
  Totals lifetime() const;
  // Oldest first.
  std::vector<BookedSession> newest(int64_t count) const;
  bool has_session(std::string_view id) const;

private:
  Host host_;
  Store store_;
};

} // namespace wolf::ledger
