// The files of the stores that the dashboard watches. The host names each after its module.
#pragma once

#include <array>
#include <string_view>

namespace wolf::stores {

// In .wolf/state/.
inline constexpr std::array<std::string_view, 2> file_index = {"anatomy.db", "symbols.db"};
// In the private folder.
inline constexpr std::string_view proposed_rules = "learn.rules.db";

} // namespace wolf::stores
