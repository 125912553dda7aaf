#pragma once

#include <openwolf/event.hpp>
#include <openwolf/session.hpp>

#include <vector>

namespace wolf::gemini {

// The call's own event, if it has one, after those of a compression that has come to light.
std::vector<OwnedEvent> events_of(const Json& payload, Session session);

} // namespace wolf::gemini
