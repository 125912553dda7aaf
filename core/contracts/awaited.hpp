// Lets a module hear how a few calls end, without being loaded after all the others.
#pragma once

#include "contracts/topic.hpp"

#include <string>
#include <string_view>

namespace wolf {

// A module with `awaited_only` wants to hear the end of the call whose id is the key.
struct Awaited {
  static constexpr std::string_view topic = "*.awaited";
  std::string folder{}; // Where the call starts. Afterwards, an agent may tell only where it ended.
  WOLF_FIELDS(folder)
};

} // namespace wolf
