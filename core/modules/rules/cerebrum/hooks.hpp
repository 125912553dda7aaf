#pragma once

#include <openwolf/module.hpp>

namespace wolf::cerebrum {

void answer_event(const Host& host, const Event& event, Reply& reply);

} // namespace wolf::cerebrum
