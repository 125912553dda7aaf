#pragma once

#include <openwolf/host.hpp>

namespace wolf::output {

// The command `openwolf output`.
Result print_original(const Host& host, const Json& arguments);

} // namespace wolf::output
