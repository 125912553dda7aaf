#pragma once

#include <openwolf/host.hpp>

namespace wolf::lint {

Result lint(const Host& host, const Json& arguments);

} // namespace wolf::lint
