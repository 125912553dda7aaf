#pragma once

#include "contracts/usage.hpp"

namespace wolf::codex {

usage::Read::Reply read_usage(const usage::Read::Request& request);

} // namespace wolf::codex
