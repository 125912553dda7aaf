// The services `context.standing` and `context.framing`, worded as in the agent's own requests.
#pragma once

#include "adapters/common/overhead/wired.hpp"

namespace wolf::claude {

Json standing_text(const overhead::Wired& wired, std::string_view subagent_type);
Json framing(const Host& host);

} // namespace wolf::claude
