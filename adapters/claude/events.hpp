#pragma once

#include <openwolf/event.hpp>
#include <openwolf/json.hpp>

#include <optional>

namespace wolf::claude {

// None for an event or a tool that the event model has no place for.
std::optional<OwnedEvent> event_of(const Json& payload);

} // namespace wolf::claude
