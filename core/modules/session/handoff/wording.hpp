#pragma once

#include <openwolf/json.hpp>

#include <string>
#include <vector>

namespace wolf::handoff {

// "codex, 2 hours ago"
std::string origin_of(const Json& checkpoint, bool german);
// The most telling first. One of them says whether the branch at `root` has moved since.
std::vector<std::string> lines_of(const Json& checkpoint, const std::string& root, bool german);

} // namespace wolf::handoff
