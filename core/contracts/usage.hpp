// What agents have measured, and what modules tell the ledger of the output that they shorten.
#pragma once

#include "contracts/service.hpp"
#include "contracts/topic.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wolf::usage {

// What one reply of a model used. A figure that the agent does not record is null.
struct Usage {
  std::string id{}; // A reply may be given again, and its last figures count.
  int64_t time = 0;
  std::string model{};
  OrNull<int64_t> input{}; // Without what was read from the cache or written to it.
  OrNull<int64_t> cache_read{};
  OrNull<int64_t> cache_write{};
  OrNull<int64_t> cache_write_1h{}; // The part of `cache_write` that is kept for an hour.
  OrNull<int64_t> output{};         // With reasoning.
  std::string actor{}; // Empty unless a subagent asked. It ends with its events' `actor`, if known.
  double token_scale = 1; // The tokens that this model counts for each that openwolf estimates.
  WOLF_FIELDS(id, time, model, input, cache_read, cache_write, cache_write_1h, output, actor,
              token_scale)
};

// Gives the tokens that a session and its subagents have used since the cursor.
struct Read {
  static constexpr std::string_view name = "usage.read";
  static constexpr bool is_open = true;
  struct Request {
    std::string path{};
    std::string session{};
    Json cursor{};
    WOLF_FIELDS(path, session, cursor)
  };
  struct Reply {
    Json cursor{};
    bool more = false;
    std::vector<Usage> replies{};
    WOLF_FIELDS(cursor, more, replies)
  };
};

// A module is shortening the result of a call; the key is the id of the cut.
struct Cut {
  static constexpr std::string_view topic = "*.cut";
  std::string call{};
  std::vector<std::string> files{}; // Those of which something is left out.
  bool again = false;               // Only an earlier cut caused the call.
  WOLF_FIELDS(call, files, again)
};

// The model has fetched what a module left out; the key is the id of the call.
struct Fetched {
  static constexpr std::string_view topic = "*.fetched";
  int64_t tokens = 0;
  std::optional<std::string> cut{}; // Not every agent names its calls.
  std::optional<bool> again{};      // It asked anew, which undoes the saving.
  WOLF_FIELDS(tokens, cut, again)
};

} // namespace wolf::usage
