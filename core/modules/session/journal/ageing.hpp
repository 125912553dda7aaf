// Keeps memory.md small by moving its old parts to archive/memory/.
#pragma once

#include "contracts/retention.hpp"

#include <openwolf/host.hpp>

namespace wolf::journal {

retention::Trim::Reply trim_memory(const Host& host, const retention::Trim::Request& request);

} // namespace wolf::journal
