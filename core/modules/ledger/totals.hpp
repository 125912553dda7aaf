#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

namespace wolf::ledger {

struct Share {
  int64_t avoided = 0;
  int64_t injected = 0;
  int64_t denials = 0;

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
  std::map<std::string, Share> shares{}; // By module, or "instructions" or "mcp".

  int64_t total() const { return read_tokens + write_tokens; }
  int64_t net() const { return avoided - injected; }

  void inject(const std::string& source, int64_t tokens) {
    if (tokens != 0) {
      injected += tokens;
      shares[source].injected += tokens;
    }
  }

  void avoid(const std::string& module, int64_t tokens) {
    if (tokens != 0) {
      avoided += tokens;
      shares[module].avoided += tokens;
    }
  }
};

// In the order of the store's columns.
inline constexpr std::array total_figures = {
    &Totals::reads,    &Totals::writes,          &Totals::repeated_reads, &Totals::withheld_reads,
    &Totals::denials,  &Totals::read_tokens,     &Totals::write_tokens,   &Totals::avoided,
    &Totals::injected, &Totals::repeated_tokens, &Totals::memory_tokens,  &Totals::anatomy_tokens};

inline void add(Totals& sum, const Totals& more) {
  for (int64_t Totals::*const figure : total_figures) {
    sum.*figure += more.*figure;
  }
  for (const auto& [source, share] : more.shares) {
    sum.shares[source].avoided += share.avoided;
    sum.shares[source].injected += share.injected;
    sum.shares[source].denials += share.denials;
  }
}

} // namespace wolf::ledger
