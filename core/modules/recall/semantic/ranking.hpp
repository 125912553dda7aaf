#pragma once

#include "contracts/semantic.hpp"

#include <openwolf/host.hpp>

namespace wolf::semantic {

Rank::Reply rank(const Host& host, const Rank::Request& request);
void prune(const Host& host, const std::vector<Text>& entries);

} // namespace wolf::semantic
