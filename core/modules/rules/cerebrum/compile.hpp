#pragma once

#include "formats/buglog.hpp"
#include "formats/cerebrum.hpp"

#include <openwolf/host.hpp>

#include <map>

namespace wolf::cerebrum {

// The lists of a Rulebook, by key. Checks that cannot work are left out; `status` names them.
std::map<std::string, Json> compile(const Host& host, const knowledge::Cerebrum& cerebrum,
                                    const std::vector<knowledge::Bug>& bugs);

} // namespace wolf::cerebrum
