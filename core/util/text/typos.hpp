#pragma once

#include <cstddef>
#include <string_view>

namespace wolf::text {

// How many letters must be added, dropped, changed or swapped with their neighbour.
size_t typing_distance(std::string_view typed, std::string_view name);

} // namespace wolf::text
