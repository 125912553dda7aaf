// The journal is the one writer of memory.md.
#pragma once

#include "contracts/service.hpp"
#include "contracts/topic.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace wolf::journal {

// Adds a row with the present time to the end of memory.md, escaping its cells.
struct AddRow {
  static constexpr std::string_view name = "journal.add_row";
  struct Request {
    std::string action{};
    std::string files{};
    std::string outcome{};
    int64_t tokens = 0;
    WOLF_FIELDS(action, files, outcome, tokens)
  };
  using Reply = Nothing;
};

// The events up to this position have their rows; the key is the session's name in memory.md.
struct Written {
  static constexpr std::string_view topic = "journal.written";
  uint64_t position = 0;
  WOLF_FIELDS(position)
};

// The changed files that the digest got after a compaction or a clear, the latest first.
struct Listed : std::vector<std::string> {
  static constexpr std::string_view topic = "journal.listed";
};

} // namespace wolf::journal
