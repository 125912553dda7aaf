// `openwolf find`.
#pragma once

#include <openwolf/module.hpp>

namespace wolf::symbols {

Result find(Host host, const Json& arguments);

} // namespace wolf::symbols
