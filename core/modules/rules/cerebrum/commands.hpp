#pragma once

#include "contracts/cerebrum.hpp"

#include <openwolf/module.hpp>

namespace wolf::cerebrum {

Result remember(const Host& host, const Remember::Request& request);
Result forget(const Host& host, const Forget::Request& request);
Result list_rules(const Host& host, const Rules::Request& request);

} // namespace wolf::cerebrum
