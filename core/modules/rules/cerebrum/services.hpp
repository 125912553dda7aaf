#pragma once

#include <openwolf/module.hpp>

namespace wolf::cerebrum {

Result init(const Host& host, const Json& arguments);
Result status(const Host& host, const Json& arguments);
Result digest(const Host& host, const Json& arguments);

} // namespace wolf::cerebrum
