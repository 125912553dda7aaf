// What openwolf added to a session and kept out of it, each at its moment, and what that was worth.
#pragma once

#include "modules/ledger/measured.hpp"
#include "modules/ledger/totals.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace wolf::ledger {

struct Moment {
  std::string actor;
  int64_t time = 0;
  int64_t step = 0; // How many calls and turns the actor had behind it.
};

struct Charge {
  Moment moment;
  std::string source;
  int64_t tokens = 0;    // Negative if they were kept out.
  bool is_retry = false; // The model wrote them, in a request of their own.
};

struct Account {
  Totals totals;
  std::vector<Charge> charges;
  std::map<std::string, int64_t> steps; // By actor.
  Moment now;

  void inject(const std::string& source, int64_t tokens, bool is_retry = false) {
    if (tokens != 0) {
      totals.injected += tokens;
      totals.shares[source].injected += tokens;
      charges.push_back({now, source, tokens, is_retry});
    }
  }

  void avoid(const std::string& module, int64_t tokens, const Moment& moment) {
    if (tokens != 0) {
      totals.avoided += tokens;
      totals.shares[module].avoided += tokens;
      charges.push_back({moment, module, -tokens});
    }
  }
};

// One request of a session, as its agent recorded it.
struct Sent {
  std::string actor;
  int64_t time = 0;
  Measured measured;
  double token_scale = 1;
};

// Adds the bill and the price of each charge to the totals, unless none of the main conversation's
// `requests` was measured. They come in their order. With `by_time` false, their times are by
// another clock than the log's, and a charge lies as far among them as among its actor's steps.
void price(Account& account, const std::vector<Sent>& requests, bool by_time);

} // namespace wolf::ledger
