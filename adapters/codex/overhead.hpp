// The services `context.standing` and `context.framing`, worded as in the agent's own requests.
#pragma once

#include "adapters/common/overhead/wired.hpp"
#include "contracts/agent.hpp"

namespace wolf::codex {

agent::Standing::Reply standing_text(const overhead::Wired& wired);
agent::Framing::Reply framing(const Host& host);

} // namespace wolf::codex
