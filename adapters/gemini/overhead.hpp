// The services `context.standing` and `context.framing`, worded as in the agent's own requests.
#pragma once

#include "adapters/common/overhead/wired.hpp"

namespace wolf::gemini {

inline constexpr std::string_view replacement_notice =
    "[openwolf] The read worked. Use this filtered result:\n";

Json standing_text(const overhead::Wired& wired);
Json framing(const Host& host);

} // namespace wolf::gemini
