#pragma once

#include "contracts/fields.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace wolf::anatomy {

// plugin.toml describes each.
struct Settings {
  bool auto_scan_on_init = false;
  int64_t init_ms = 0;
  int64_t max_entries = 0;
  std::vector<std::string> exclude_patterns{};
  std::vector<std::string> old_exclude_patterns{};
  size_t max_description_length = 0;
  int64_t hint_min_tokens = 0;
  std::string repeated_reads{};
  int64_t withhold_min_tokens = 0;
  bool outline_first = false;
  int64_t outline_min_tokens = 0;
  bool tell_of_broken_uses = false;
  WOLF_FIELDS(auto_scan_on_init, init_ms, max_entries, exclude_patterns, old_exclude_patterns,
              max_description_length, hint_min_tokens, repeated_reads, withhold_min_tokens,
              outline_first, outline_min_tokens, tell_of_broken_uses)
};

} // namespace wolf::anatomy
