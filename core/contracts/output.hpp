// Cutting output where an agent lets a command be changed, but not its result.
#pragma once

#include "contracts/service.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace wolf::output {

// Gives openwolf's arguments for a pipe that cuts a command's output; none if it is never cut.
struct Pipe {
  static constexpr std::string_view name = "output.pipe";
  struct Request {
    std::string command{};
    // A file that gets the whole output if it is cut. The adapter must then give that as the
    // output of an event that can be replaced, or the rest cannot be fetched.
    std::string keep{};
    int64_t limit = 0; // That event's `result_bytes`.
    WOLF_FIELDS(command, keep, limit)
  };
  using Reply = std::vector<std::string>;
};

} // namespace wolf::output
