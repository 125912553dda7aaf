// The adapter's part in a hook.
#pragma once

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

#include <optional>
#include <string>
#include <vector>

namespace wolf::copilot {

// After a tool, Copilot cuts a hook's context at 10 KiB.
inline constexpr uint32_t note_limit = 9900;
// Those that give more of the output of a command which is still running.
inline constexpr std::string_view late_output_tools =
    "read_bash write_bash read_powershell write_powershell";

// A subagent has a session id of its own, but its work belongs to the session that started it.
std::string session_of(const Json& payload);

// For every hook that is about no tool.
std::vector<OwnedEvent> moment_events(const Json& payload);

struct ToolCall {
  OwnedEvent event;
  // What is to take the result's place if no module replaces it.
  std::optional<std::string> filtered{};
  std::string footer{}; // The end of the result, which a replacement has to keep.
};

// None for a tool that the event model has no place for.
std::optional<ToolCall> tool_call(const Json& payload, const Host& host);

} // namespace wolf::copilot
