#pragma once

#include <openwolf/host.hpp>

namespace wolf::team {

Result push(const Host& host, const Json& arguments);

} // namespace wolf::team
