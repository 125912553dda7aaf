// When each hook last fired, kept as the times of empty files: one system call a hook.
#pragma once

#include "engine/project/project.hpp"

#include <openwolf/event.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace wolf {

void record_firing(const Project& project, std::string_view adapter, EventKind event);
// Milliseconds since 1970.
std::optional<int64_t> last_firing(const Project& project, std::string_view adapter,
                                   EventKind event);

} // namespace wolf
