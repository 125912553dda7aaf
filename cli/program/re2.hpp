#pragma once

#include "engine/host/regexes.hpp"

namespace wolf::cli {

extern const Regexes re2_regexes;

} // namespace wolf::cli
