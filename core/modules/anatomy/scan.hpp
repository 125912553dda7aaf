// `openwolf scan`.
#pragma once

#include "modules/anatomy/settings.hpp"

#include <openwolf/module.hpp>

namespace wolf::anatomy {

// The first line of the text is a summary.
Result scan(Host host, const Settings& settings);

// Lists how the files differ from the index, and changes nothing. `failed` if they do.
Result check(Host host, const Settings& settings);

} // namespace wolf::anatomy
