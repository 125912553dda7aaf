#pragma once

#include "contracts/fields.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace wolf::ledger {

struct Share {
  int64_t avoided = 0;
  int64_t injected = 0;
  int64_t denials = 0;
  int64_t notes = 0;
  int64_t worth = 0; // Its part of `Totals::worth`.
  WOLF_FIELDS(avoided, injected, denials, notes, worth)

  int64_t net() const { return avoided - injected; }
};

struct Totals {
  int64_t reads = 0;
  int64_t writes = 0;
  int64_t repeated_reads = 0; // Whole reads of a file that the actor had read and not changed.
  int64_t withheld_reads = 0; // Those whose saving was not undone.
  int64_t denials = 0;
  int64_t read_tokens = 0;
  int64_t write_tokens = 0;
  int64_t avoided = 0;
  int64_t injected = 0;
  // Parts of `read_tokens`: the repeated reads, and whole reads of memory.md and anatomy.md.
  int64_t repeated_tokens = 0;
  int64_t memory_tokens = 0;
  int64_t anatomy_tokens = 0;
  int64_t denied_writes = 0;
  int64_t denied_commands = 0;
  // Of the sessions whose requests were measured. Costs are in uncached input tokens.
  int64_t priced_sessions = 0;
  int64_t bill = 0;
  int64_t saved_cost = 0;
  int64_t added_cost = 0;
  int64_t retries = 0;
  int64_t retry_cost = 0;
  std::map<std::string, Share> shares{}; // By module, or "instructions" or "mcp".
  WOLF_FIELDS(reads, writes, repeated_reads, withheld_reads, denials, read_tokens, write_tokens,
              avoided, injected, repeated_tokens, memory_tokens, anatomy_tokens, denied_writes,
              denied_commands, priced_sessions, bill, saved_cost, added_cost, retries, retry_cost,
              shares)

  int64_t total() const { return read_tokens + write_tokens; }
  int64_t net() const { return avoided - injected; }
  int64_t worth() const { return saved_cost - added_cost - retry_cost; }

  std::optional<double> percent_of_bill(int64_t cost) const {
    return bill > 0 ? std::optional(100 * static_cast<double>(cost) / static_cast<double>(bill))
                    : std::nullopt;
  }
};

// In the order of their fields, which the store's columns are named after.
inline constexpr std::array total_figures = {&Totals::reads,           &Totals::writes,
                                             &Totals::repeated_reads,  &Totals::withheld_reads,
                                             &Totals::denials,         &Totals::read_tokens,
                                             &Totals::write_tokens,    &Totals::avoided,
                                             &Totals::injected,        &Totals::repeated_tokens,
                                             &Totals::memory_tokens,   &Totals::anatomy_tokens,
                                             &Totals::denied_writes,   &Totals::denied_commands,
                                             &Totals::priced_sessions, &Totals::bill,
                                             &Totals::saved_cost,      &Totals::added_cost,
                                             &Totals::retries,         &Totals::retry_cost};

// In the order in which the store lists them.
inline constexpr std::array share_figures = {&Share::avoided, &Share::injected, &Share::denials,
                                             &Share::notes, &Share::worth};

inline void add(Totals& sum, const Totals& more) {
  for (int64_t Totals::*const figure : total_figures) {
    sum.*figure += more.*figure;
  }
  for (const auto& [source, share] : more.shares) {
    for (int64_t Share::*const figure : share_figures) {
      sum.shares[source].*figure += share.*figure;
    }
  }
}

} // namespace wolf::ledger
