// The files that a conversation worked with.
#pragma once

#include "modules/session/handoff/history.hpp"

#include <openwolf/host.hpp>

#include <string>
#include <vector>

namespace wolf::handoff {

// Lines such as "src/cart.js (Cart.total, round)", the latest first.
struct TouchedFiles {
  std::vector<std::string> changed;
  std::vector<std::string> read;
};

// The last 25, and earlier changed ones while fewer than 10 are. `history` holds every call.
TouchedFiles touched_files(const Host& host, const History& history);

// Git may have brought back a file that the agent deleted, which no log records.
bool is_gone(const Host& host, const std::string& path);

} // namespace wolf::handoff
