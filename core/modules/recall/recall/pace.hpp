#pragma once

#include "util/platform/clock.hpp"

#include <openwolf/store.hpp>

namespace wolf::recall {

// How long work may go on. A hook leaves the rest to the next one; a command finishes.
class Pace {
public:
  static Pace unhurried() { return Pace(INT64_MAX); }
  static Pace within_ms(int64_t milliseconds) {
    return Pace(platform::monotonic_ns() + milliseconds * 1'000'000);
  }
  static Pace of_hook() { return within_ms(100); }

  bool is_hurried() const { return end_ns_ != INT64_MAX; }
  bool has_time() const { return platform::monotonic_ns() < end_ns_; }

private:
  explicit Pace(int64_t end_ns) : end_ns_(end_ns) {}

  int64_t end_ns_;
};

// Calls `step` until it returns false or time is up. One transaction for all steps would lock hooks
// out, and one for each would take too long.
template <class Step> void in_batches(const Store& store, const Pace& pace, Step step) {
  for (bool more = true; more && pace.has_time();) {
    store.transaction([&] {
      const Pace batch = Pace::within_ms(50);
      while (more && batch.has_time()) {
        more = step();
      }
    });
    if (more) {
      platform::sleep_ms(2); // Those who wait for the lock try once a millisecond.
    }
  }
}

} // namespace wolf::recall
