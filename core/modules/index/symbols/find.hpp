// `openwolf find`.
#pragma once

#include "contracts/symbols.hpp"

namespace wolf::symbols {

Result find(Host host, const Find::Request& request);

} // namespace wolf::symbols
