// Keeps memory.md small by moving its old parts to archive/memory/.
#pragma once

#include <openwolf/host.hpp>

namespace wolf::journal {

// The service `retention.trim`.
Json trim_memory(const Host& host, const Json& request);

} // namespace wolf::journal
