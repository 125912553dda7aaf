// The checkpoints of the last few sessions, the newest first.
#pragma once

#include <openwolf/host.hpp>

#include <vector>

namespace wolf::handoff {

std::vector<Json> checkpoints(const Host& host);
// In place of the same session's last one.
void save(const Host& host, const Json& checkpoint);
// With an empty id, all of them, even from a damaged file.
void clear(const Host& host, std::string_view id);

} // namespace wolf::handoff
