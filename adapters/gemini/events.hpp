#pragma once

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

#include <optional>
#include <vector>

namespace wolf::gemini {

// Gemini has no limit of its own; this leaves a large result room within its 64 KiB.
inline constexpr uint32_t note_limit = 12'000;

// The read, search, write or shell event of a BeforeTool or AfterTool payload. None for other
// tools.
std::optional<OwnedEvent> tool_event(const Json& payload, bool before);

// Applies the user's own limit to the event of a command that prints enough for it to matter.
void limit_shell_output(const Json& payload, OwnedEvent& event);

// Gemini puts the context of SessionStart hooks before the prompt, and @file contents after it.
std::string users_words(std::string_view prompt);

// The call's own event, if it has one, after those of a compression that has come to light.
std::vector<OwnedEvent> events_of(const Json& payload, Host host);

} // namespace wolf::gemini
