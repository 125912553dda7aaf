#pragma once

#include <openwolf/module.hpp>

namespace wolf::cerebrum {

Result remember(const Host& host, const Json& arguments);
Result forget(const Host& host, const Json& arguments);
Result list_rules(const Host& host, const Json& arguments);
Result count_firings(const Host& host, const Json& arguments);

} // namespace wolf::cerebrum
