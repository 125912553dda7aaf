// The store's tables of estimates: `sessions`, `listings` and `closed`.
#pragma once

#include "modules/ledger/totals.hpp"

#include <openwolf/store.hpp>

#include <optional>
#include <vector>

namespace wolf::ledger {

struct BookedSession {
  std::string agent;
  std::string id; // Empty for a day's folded sessions.
  int64_t started = 0;
  int64_t ended = 0;
  std::string day{};
  int64_t log_size = 0;
  int64_t logged_until = 0;
  int64_t stands_for = 1;
  int64_t imported = 0;
  int64_t measured = 0; // How many of a day's folded sessions had measured usage.
  Totals totals{};
  WOLF_FIELDS(agent, id, started, ended, day, log_size, logged_until, stands_for, imported,
              measured, totals)
};

// Times up to which a session has been counted.
struct Closed {
  int64_t logged_until = 0;
  int64_t measured_until = 0;
};

int64_t key_of(std::string_view agent, std::string_view session);

class Rows {
public:
  explicit Rows(Store store) : store_(store) {}

  // `clause` is the SQL after "FROM sessions".
  std::vector<BookedSession> select(std::string_view clause,
                                    std::initializer_list<Value> parameters = {}) const;
  // Adds the row or replaces its figures. `listing` is empty for a folded row.
  void put(const BookedSession& session, std::string_view listing = {}) const;
  void remove(const BookedSession& session) const;
  // Those rows as one, without `shares`.
  BookedSession sum(std::string_view clause = {},
                    std::initializer_list<Value> parameters = {}) const;

  std::optional<Closed> closed(std::string_view agent, std::string_view session) const;
  void close(const BookedSession& session, int64_t measured_until) const;
  bool knows(std::string_view agent, std::string_view session) const;

private:
  Store store_;
};

} // namespace wolf::ledger
