#pragma once

#include <openwolf/module.hpp>

namespace wolf::output {

// Cuts a command's output if that is worth it, or books it if it fetches from an earlier cut.
void answer(const Host& host, const Event& event, Reply& reply);

} // namespace wolf::output
