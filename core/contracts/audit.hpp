// Where the bill of recorded conversations went. A `percent` is a share of the whole bill.
#pragma once

#include "contracts/service.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wolf::audit {

struct Measured {
  OrNull<int64_t> input{};
  OrNull<int64_t> cache_read{};
  OrNull<int64_t> cache_write{};
  OrNull<int64_t> output{};
  WOLF_FIELDS(input, cache_read, cache_write, output)
};

struct Share {
  std::string name{};
  std::string label{};
  double percent = 0;
  std::optional<int64_t> requests{};
  WOLF_FIELDS(name, label, percent, requests)
};

// An instruction file, a skill or an MCP server that the model was told of.
struct Sent {
  std::string agent{};
  std::string kind{};
  std::string name{};
  int64_t tokens = 0;   // The most that one request carried.
  int64_t requests = 0; // Those that carried it.
  double percent = 0;
  WOLF_FIELDS(agent, kind, name, tokens, requests, percent)
};

struct Range {
  double low = 0;
  double high = 0;
  WOLF_FIELDS(low, high)
};

struct WhatIf {
  std::string setting{};
  std::string label{};
  Range saved_percent{};
  std::string assumptions{};
  std::string command{};
  WOLF_FIELDS(setting, label, saved_percent, assumptions, command)
};

// The command `openwolf audit`, which reads the agents' transcripts and writes nothing.
struct Audit {
  static constexpr std::string_view name = "audit";
  struct Request {
    std::vector<std::string> paths{};
    bool all = false;
    std::optional<std::string> since{};
    WOLF_FIELDS(paths, all, since)
  };
  struct Reply {
    int64_t sessions = 0;
    int64_t requests = 0;
    int64_t subagent_requests = 0;
    std::optional<std::string> since{};
    Measured measured{};
    int64_t bill = 0;            // In uncached input tokens.
    int64_t unlogged_output = 0; // Estimated tokens that `bill` has and `measured` lacks.
    std::vector<Share> by_agent{};
    std::vector<Share> by_source{};
    std::vector<Share> by_size{};
    std::vector<Share> cache_misses{};
    std::vector<Sent> instructions{};
    std::vector<Sent> unused{};
    std::vector<WhatIf> what_if{};
    int64_t malformed_lines = 0;
    std::vector<std::string> problems{};
    WOLF_FIELDS(sessions, requests, subagent_requests, since, measured, bill, unlogged_output,
                by_agent, by_source, by_size, cache_misses, instructions, unused, what_if,
                malformed_lines, problems)
  };
};

} // namespace wolf::audit
