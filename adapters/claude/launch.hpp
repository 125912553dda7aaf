// How to start Claude Code: for the user, and for one question.
#pragma once

#include <openwolf/json.hpp>

namespace wolf::claude {

Json launch_command(const Json& request);
Json model_command(const Json& request);
Json model_answer(const Json& request);

} // namespace wolf::claude
