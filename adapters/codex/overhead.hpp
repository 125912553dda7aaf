// The services `context.standing` and `context.framing`, worded as in the agent's own requests.
#pragma once

#include "adapters/common/overhead/wired.hpp"

namespace wolf::codex {

Json standing_text(const overhead::Wired& wired);
Json framing(const Host& host);

} // namespace wolf::codex
