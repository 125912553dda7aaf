// What the host asks of a project that a command names without running there.
#pragma once

#include "contracts/service.hpp"

#include <string>
#include <string_view>

namespace wolf::cerebrum {

// Holds a shell command to the rules that protect paths, and to no other.
struct JudgePaths {
  static constexpr std::string_view name = "rules.paths";
  struct Request {
    std::string command{};
    std::string folder{}; // Where it starts.
    WOLF_FIELDS(command, folder)
  };
  struct Reply {
    std::string denial{}; // Empty if it changes no protected path.
    WOLF_FIELDS(denial)
  };
};

} // namespace wolf::cerebrum
