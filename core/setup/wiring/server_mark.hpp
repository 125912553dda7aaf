#pragma once

#include "util/text/strings.hpp"

#include <string_view>

namespace wolf::wiring {

// The end of the command that we register. It tells our entry from one that the user wrote.
inline constexpr std::string_view server_mark = "exec openwolf mcp";

inline bool starts_server(std::string_view source) { return text::contains(source, server_mark); }

} // namespace wolf::wiring
