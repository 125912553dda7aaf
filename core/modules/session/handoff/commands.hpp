// What a conversation's shell commands say about its work.
#pragma once

#include "modules/session/handoff/history.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace wolf::handoff {

// Up to three commands that failed and have not passed since, the latest first. `root` is left out
// of them.
std::vector<std::string> failing_commands(const History& history, std::string_view root);
// Whether the call made a git commit.
bool commits(const Call& call);

} // namespace wolf::handoff
