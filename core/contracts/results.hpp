// What the session's log says of tools' results, beyond the events.
#pragma once

#include "contracts/topic.hpp"

#include <string_view>

namespace wolf {

// The agent has shortened earlier results, so the model may lack what it read before this.
struct Shortened : Nothing {
  static constexpr std::string_view topic = "*.shortened";
};

} // namespace wolf

namespace wolf::host {

// The denial that is about to be encoded only stands in for the output of the command whose call id
// is the key.
struct Withholding : Nothing {
  static constexpr std::string_view topic = "host.withholding";
};

} // namespace wolf::host
