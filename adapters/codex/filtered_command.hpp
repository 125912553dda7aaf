// Codex lets no hook change a result, so a command that may print private text is piped through
// `openwolf filter` before it runs.
#pragma once

#include <openwolf/host.hpp>

#include <string>
#include <string_view>

namespace wolf::codex {

// Both are empty for a command that can run as it is.
struct Filtering {
  std::string command;
  std::string denial;
};

Filtering filtering_for(const Host& host, std::string_view command, std::string_view folder);
// The command as the model wrote it.
std::string_view unfiltered_command(std::string_view command);

} // namespace wolf::codex
