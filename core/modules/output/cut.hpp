#pragma once

#include "modules/output/kind.hpp"

#include <span>

namespace wolf::output {

// The useful part of `output`, in about `budget` tokens. What is rare comes on top of that, and
// output that holds a diff comes back whole. `output` has no colours.
std::string cut(std::string_view output, Kind kind, int64_t budget,
                std::span<const Subject> subjects = {});

} // namespace wolf::output
