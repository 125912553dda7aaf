// What one context would have cost under each setting. The model's steps stay the recorded ones, so
// this says nothing about the quality of its work. Each `cost_of` takes the requests in order.
#pragma once

#include "modules/context/audit/request.hpp"

#include <deque>
#include <unordered_map>

namespace wolf::audit {

inline constexpr int64_t limit_tokens = 200'000;
inline constexpr int64_t untrimmed_requests = 10;

// The agent compacts at the limit, goes on with `kept` tokens, and needs some requests to find its
// feet.
struct WithLimit {
  double cost_of(const Priced& priced);

  double kept = 0;
  double recovery_requests = 0;
  double base = 0; // The size of the first request.
  double cut = 0;
};

// Old results and write inputs become stubs when the cache has expired anyway. An edit of a trimmed
// file fetches it again, and so does the model with a further share of what was trimmed.
class WithTrim {
public:
  explicit WithTrim(double refetched_share) : refetched_share_(refetched_share) {}

  double cost_of(const Priced& priced);

private:
  struct Shown {
    int64_t at = 0; // The first request that carried it.
    double tokens = 0;
  };

  void take_in(const Priced& priced);
  double refetched_for_edits(const Request& request);

  double refetched_share_;
  int64_t at_ = 0; // Counted from the last restart.
  int64_t trimmed_to_ = 0;
  std::deque<double> recent_; // What trimming would free of each of the last requests.
  double old_ = 0;            // And of those before them.
  double gone_ = 0;
  std::unordered_map<size_t, Shown> files_; // The last text of each.
};

} // namespace wolf::audit
