#pragma once

#include "modules/output/kind.hpp"

namespace wolf::output {

// The useful part of `output`, in about `budget` tokens. Errors and warnings come on top of that.
// `output` has no colours.
std::string cut(std::string_view output, Kind kind, int64_t budget);

} // namespace wolf::output
