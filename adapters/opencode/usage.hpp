#pragma once

#include "adapters/opencode/database.hpp"
#include "contracts/usage.hpp"

namespace wolf::opencode {

usage::Read::Reply read_usage(const Database& database, const usage::Read::Request& request);

} // namespace wolf::opencode
