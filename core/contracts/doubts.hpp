// Notes, and words of a conversation, that may no longer hold.
#pragma once

#include "contracts/service.hpp"

#include <map>
#include <string>
#include <vector>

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

// Tells which words of a conversation state an entry that was forgotten or replaced.
struct Outdated {
  static constexpr std::string_view name = "notes.outdated";
  static constexpr bool is_open = true;

  struct Said {
    std::string text{};
    int64_t time = 0;
    WOLF_FIELDS(text, time)
  };
  struct Request {
    std::vector<Said> said{};
    WOLF_FIELDS(said)
  };
  struct Reply {
    std::vector<std::string> reasons{}; // One for each; empty if it still holds.
    WOLF_FIELDS(reasons)
  };
};

// What follows such words, or such an entry; empty without a reason.
inline std::string outdated_mark(std::string_view reason) {
  return reason.empty() ? "" : std::string(" (outdated: ").append(reason).append(")");
}

inline std::string doubt_mark(std::string_view reason) {
  return reason.empty() ? "" : std::string(" (doubtful: ").append(reason).append(")");
}

} // namespace wolf::open
