// Checks of the notes.
#pragma once

#include "contracts/service.hpp"

#include <cstdint>
#include <map>
#include <string>

namespace wolf::lint {

// Tells since when each entry of cerebrum.md is unchanged, and writes nothing.
struct Maturity {
  static constexpr std::string_view name = "lint.maturity";
  using Request = Nothing;
  struct Age {
    std::string since{};
    bool stable = false;
    WOLF_FIELDS(since, stable)
  };
  struct Reply {
    int64_t stableDays = 0; // NOLINT(readability-identifier-naming): the key in JSON.
    std::map<std::string, Age> entries{};
    WOLF_FIELDS(stableDays, entries)
  };
};

} // namespace wolf::lint
