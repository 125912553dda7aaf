// The journal is the one writer of memory.md.
#pragma once

#include "contracts/service.hpp"

#include <cstdint>
#include <string>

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

} // namespace wolf::journal
