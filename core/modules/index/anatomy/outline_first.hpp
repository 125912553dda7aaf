#pragma once

#include "modules/index/anatomy/catalogue.hpp"

#include <openwolf/module.hpp>

namespace wolf::anatomy {

// Withholds the first whole read of a large source file in a context, and gives its outline.
// False if the file is to be served as it is.
bool answer_with_outline(Host host, const Settings& settings, Catalogue& catalogue,
                         const Event& event, Reply& reply);

} // namespace wolf::anatomy
