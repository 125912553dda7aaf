#pragma once

#include <openwolf/adapter.hpp>

#include <optional>

namespace wolf::opencode {

// The plugin puts version 2's hooks into the words of version 1, but more of their answers arrive.
inline bool is_version_2(const Json& payload) { return payload["version"] == 2; }

// OpenCode gives a subagent a session of its own; for us it is an actor in its parent's.
Origin origin_of(const Json& payload);

// None for a hook or an event that the event model has no place for. A payload does not show
// whether its session is resumed, so every start but that after compaction is a `startup`.
std::optional<OwnedEvent> event_of(const Json& payload);

// The event of a hook before or after a tool, or of a tool's failure. None for another payload, or
// for a tool that the event model has no place for. `directory` is where OpenCode was started.
std::optional<OwnedEvent> tool_event(const Json& payload, const std::string& directory);

// `messages` are those that OpenCode is about to send, the oldest first, with their tool calls.
OwnedEvent request_event(const Json& messages);

// A tool's result with `text` in place of the event's output. A read keeps its tags, line numbers
// and the instructions that OpenCode attached.
std::string result_holding(const Json& result, std::string_view text);

} // namespace wolf::opencode
