#pragma once

#include "contracts/usage.hpp"

namespace wolf::gemini {

usage::Read::Reply read_usage(const usage::Read::Request& request);

} // namespace wolf::gemini
