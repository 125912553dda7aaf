// The services `context.standing` and `context.framing`, worded as in the agent's own requests.
#pragma once

#include "adapters/common/overhead/wired.hpp"
#include "contracts/agent.hpp"

namespace wolf::gemini {

inline constexpr std::string_view replacement_notice =
    "[openwolf] The read worked. Use this filtered result:\n";

agent::Standing::Reply standing_text(const overhead::Wired& wired);
agent::Framing::Reply framing(const Host& host);

} // namespace wolf::gemini
