#pragma once

#include <openwolf/json.hpp>

#include <cstdint>
#include <string>

namespace wolf::anatomy {

enum class RepeatedReads : uint8_t { withhold, warn, off };

// plugin.toml describes each.
struct Settings {
  explicit Settings(const Json& config);

  bool auto_scan_on_init;
  int64_t init_ms;
  int64_t max_entries;
  std::string exclude_patterns; // One a line.
  size_t max_description_length;
  int64_t hint_min_tokens;
  RepeatedReads repeated_reads;
  int64_t withhold_min_tokens;
  bool outline_first;
  int64_t outline_min_tokens;
};

} // namespace wolf::anatomy
