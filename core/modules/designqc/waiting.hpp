// What waiting for the server and for the browser have in common.
#pragma once

#include "util/platform/clock.hpp"
#include "util/platform/service.hpp"
#include "util/platform/supervised.hpp"

#include <openwolf/boundary.hpp>

#include <string>

namespace wolf::designqc {

class Deadline {
public:
  explicit Deadline(int64_t milliseconds)
      : end_ns_(platform::monotonic_ns() + milliseconds * 1'000'000) {}

  // Throws Error after SIGINT or SIGTERM, so that what was started is stopped on the way out.
  bool has_passed() const {
    if (platform::is_asked_to_stop()) {
      throw Error("interrupted; the previous captures are kept");
    }
    return platform::monotonic_ns() >= end_ns_;
  }

private:
  int64_t end_ns_;
};

// Without escape sequences and other control characters.
std::string plain_text(std::string_view output);
// To end an error message with.
std::string last_words(const platform::Supervised& program);

} // namespace wolf::designqc
