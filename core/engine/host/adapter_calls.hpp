// An adapter's ABI table, in C++. Each call throws Error if the adapter fails.
#pragma once

#include "engine/host/plugin.hpp"

#include <openwolf/adapter.hpp>

namespace wolf {

Origin locate(Plugin& adapter, const Call& call);
std::vector<OwnedEvent> decode(Plugin& adapter, const Call& call);
std::string encode(Plugin& adapter, const Call& call, const Answer& answer);
Json describe_wiring(Plugin& adapter, const Json& request);

} // namespace wolf
