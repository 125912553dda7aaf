#pragma once

#include <openwolf/adapter.hpp>

#include <optional>

namespace wolf::opencode {

// OpenCode gives a subagent a session of its own; for us it is an actor in its parent's.
Origin origin_of(const Json& payload);

// None for a hook or an event that the event model has no place for. A payload does not show
// whether its session is resumed, so every start but that after compaction is a `startup`.
std::optional<OwnedEvent> event_of(const Json& payload);

} // namespace wolf::opencode
