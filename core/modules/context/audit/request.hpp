// One request to a model, with what it added to its context.
#pragma once

#include "contracts/bill.hpp"
#include "contracts/usage.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace wolf::audit {

namespace source {

enum Source : uint8_t {
  system,
  instructions,
  listings,
  summaries,
  prompts,
  answers,
  reads,
  searches,
  shell,
  edits,
  servers,
  subagents,
  tools,
  notices,
  unexplained,
  output,
  count
};

} // namespace source

using BySource = std::array<double, source::count>;

// A result, or the input of a write, that trimming could replace.
struct Bulk {
  int64_t characters = 0;
  size_t file = 0; // A hash of the path whose text it shows, if any.
};

struct Offer {
  std::string kind;
  std::string name;
  int64_t characters = 0;
};

struct Request {
  usage::Usage usage{};
  bool is_billed = true;   // Not if it is too early, or a copy of one that was billed.
  bool is_restart = false; // The context is new, or was compacted, cleared or rewound.

  // What came since the request before.
  BySource characters{};
  std::vector<Bulk> bulk{};
  std::vector<Offer> offers{};

  // Of its reply.
  int64_t output_characters = 0;
  std::vector<size_t> edited_files{};

  double size() const { return cached() + uncached(); }
  double cached() const { return static_cast<double>(usage.cache_read.value_or(0)); }
  double uncached() const {
    return static_cast<double>(usage.input.value_or(0) + usage.cache_write.value_or(0));
  }
  bool missed_cache() const { return cached() < uncached(); }
  bool caches_for_an_hour() const { return usage.cache_write_1h.value_or(0) > 0; }

  double uncached_cost() const {
    const auto written = static_cast<double>(usage.cache_write.value_or(0));
    const double for_an_hour =
        std::min(written, static_cast<double>(usage.cache_write_1h.value_or(0)));
    return uncached() + (bill::cache_write - 1) * written +
           (bill::cache_write_1h - bill::cache_write) * for_an_hour;
  }
  double input_cost() const { return bill::cache_read * cached() + uncached_cost(); }
  // Of a token that is not in the cache yet.
  double new_price() const {
    return uncached() > 0 ? uncached_cost() / uncached() : bill::cache_write;
  }
  // Of a token that the request before had too.
  double old_price() const { return missed_cache() ? new_price() : bill::cache_read; }
};

// A request in tokens, beside the one before it in its context.
struct Priced {
  const Request& request;
  double characters_per_token = 0;
  double output = 0;
  bool is_first = false;
  bool changed_model = false;
  bool was_idle = false; // For longer than the cache lasts.

  double tokens(auto characters) const {
    return static_cast<double>(characters) / characters_per_token;
  }
  double cost() const { return request.input_cost() + bill::output * output; }
};

} // namespace wolf::audit
