// Notes that name a file or a symbol which has gone or moved.
#pragma once

#include "contracts/service.hpp"

#include <map>
#include <string>

namespace wolf::open {

// Tells why entries of the notes may no longer be true.
struct Doubts {
  static constexpr std::string_view name = "notes.doubts";
  static constexpr bool is_open = true;

  static constexpr int64_t in_hook_ms = 500;
  static constexpr int64_t in_command_ms = 3000;

  struct Request {
    int64_t time_limit_ms = in_command_ms;
    bool afresh = false; // Also look again for the names that were not found before.
    WOLF_FIELDS(time_limit_ms, afresh)
  };
  struct Reply {
    std::map<std::string, std::string> entries{}; // The reason, by citation id.
    WOLF_FIELDS(entries)
  };
};

// What follows the words of such an entry; empty without a reason.
inline std::string doubt_mark(std::string_view reason) {
  return reason.empty() ? "" : std::string(" (doubtful: ").append(reason).append(")");
}

} // namespace wolf::open
