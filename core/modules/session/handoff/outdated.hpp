#pragma once

#include <openwolf/host.hpp>

#include <string>
#include <vector>

namespace wolf::handoff {

struct Saying {
  std::string* words = nullptr;
  int64_t time = 0;
};

// Adds a mark to the words that state an entry which has since been forgotten or replaced.
void mark_outdated(const Host& host, const std::vector<Saying>& sayings);

} // namespace wolf::handoff
