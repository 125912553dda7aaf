#pragma once

#include <openwolf/event.hpp>
#include <openwolf/json.hpp>

#include <vector>

namespace wolf::codex {

// Empty for an event or a tool that the event model has no place for.
std::vector<OwnedEvent> events_of(const Json& payload);

} // namespace wolf::codex
