#pragma once

#include <openwolf/module.hpp>

namespace wolf::recall {

// Offers the few entries that clearly bear on the prompt, and usually none.
void recall_for_prompt(const Host& host, const Event& event, Reply& reply);

} // namespace wolf::recall
