#pragma once

#include <openwolf/event.hpp>
#include <openwolf/json.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace wolf::opencode {

// The event of a hook before or after a tool, or of a tool's failure. None for another payload, or
// for a tool that the event model has no place for. `directory` is where OpenCode was started.
std::optional<OwnedEvent> tool_event(const Json& payload, const std::string& directory);

// A tool's result with `text` in place of the event's output. A read keeps its tags, line numbers
// and the instructions that OpenCode attached.
std::string result_holding(const Json& result, std::string_view text);

} // namespace wolf::opencode
