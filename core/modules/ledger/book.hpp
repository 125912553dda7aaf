#pragma once

#include "contracts/retention.hpp"
#include "modules/ledger/meter.hpp"
#include "modules/ledger/old_ledger.hpp"
#include "modules/ledger/rows.hpp"

#include <openwolf/host.hpp>

#include <string>
#include <vector>

namespace wolf::ledger {

// The ledger's store: one row for each session, replaced whenever its log has grown, and the
// meter's figures. schema.hpp describes the tables.
class Book {
public:
  explicit Book(Host host) : Book(host, retention::limits_of(host)) {}
  Book(Host host, const retention::Limits& limits);

  // In one transaction, since each waits for the disk. False if the transcript has more.
  bool book_turn(const SessionInfo& session, std::string_view transcript);
  // Whether the session's log is booked up to that time, and its transcript to the end.
  bool is_booked(const SessionInfo& session, std::string_view transcript, int64_t time) const;
  // Books those of these logs that are in mid-turn, or whose last turn never ended. False if none.
  bool catch_up(const std::vector<SessionInfo>& logs);
  // Gives the number of sessions that were new to the book.
  int64_t take_over(const OldLedger& old);
  // The rows beyond the limit, and folding them into their days.
  int64_t excess() const;
  void fold_excess();
  // Gives back the room of many folded rows. That of a few is soon used again.
  void shrink() const { store_.run("VACUUM"); }

  const Meter& meter() const { return meter_; }
  const Rows& rows() const { return rows_; }
  int64_t created() const { return number("SELECT created FROM ledger"); }
  int64_t claimed() const { return number("SELECT claimed FROM ledger"); }
  // The rows within the limit as JSON texts, and all selected rows. Both give the oldest first.
  Statement listings() const;
  std::vector<BookedSession> sessions(const Selection& selection) const;

private:
  void book(const SessionInfo& session, const Reading& reading);
  bool take_over(const OldSession& old);
  void fold(const BookedSession& session);
  int64_t number(std::string_view sql) const;
  size_t most_files() const { return static_cast<size_t>(limits_.session_io_max); }

  Host host_;
  retention::Limits limits_;
  Store store_;
  Rows rows_;
  Meter meter_;
};

} // namespace wolf::ledger
