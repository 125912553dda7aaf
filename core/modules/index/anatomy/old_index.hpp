// anatomy-index.json, in which OpenWolf 2.x keeps the descriptions that its anatomy.md shows.
#pragma once

#include <openwolf/host.hpp>

namespace wolf::anatomy {

// Before our first scan: gives anatomy.md the descriptions that only the old index has.
void adopt_old_index(Host host);

} // namespace wolf::anatomy
