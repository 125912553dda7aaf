// Helps someone who does not know the commands yet.
#pragma once

#include "cli/command.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace wolf::cli {

// The text of `openwolf --help`: each command under the heading of its `group`.
std::string overview(const std::vector<Command>& commands);
// "Did you mean `openwolf status`?", or empty if nothing is close. `typed` has one word, or a
// command's first word and a second.
std::string suggestion(const std::vector<Command>& commands, std::string_view typed);

} // namespace wolf::cli
