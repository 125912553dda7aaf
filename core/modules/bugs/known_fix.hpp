#pragma once

#include <openwolf/module.hpp>

namespace wolf::bugs {

// After a failed command: tells the fix of each logged bug whose error it printed.
void offer_known_fix(const Host& host, std::string_view output, Reply& reply);

} // namespace wolf::bugs
