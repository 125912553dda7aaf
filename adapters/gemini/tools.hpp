#pragma once

#include <openwolf/event.hpp>
#include <openwolf/json.hpp>

#include <optional>

namespace wolf::gemini {

// Gemini has no limit of its own; this leaves a large result room within its 64 KiB.
inline constexpr uint32_t note_limit = 12'000;

// The read, search, write or shell event of a BeforeTool or AfterTool payload. None for other
// tools.
std::optional<OwnedEvent> tool_event(const Json& payload, bool before);

} // namespace wolf::gemini
