#pragma once

#include <openwolf/module.hpp>

namespace wolf::output {

// Cuts a command's output if that is worth it, and notes a call that asks for what was cut.
void answer(const Host& host, const Event& event, Reply& reply);

} // namespace wolf::output
