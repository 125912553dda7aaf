// The checkpoints of the last few sessions, the newest first. Each git worktree has a shelf of its
// own, and the main tree inherits that of a worktree which is removed.
#pragma once

#include <openwolf/host.hpp>

#include <vector>

namespace wolf::handoff {

std::vector<Json> checkpoints(const Host& host);
// In place of the same session's last one.
void save(const Host& host, const Json& checkpoint);
// With an empty id, all of them, even from a damaged file.
void clear(const Host& host, std::string_view id);
// From every worktree's shelf.
void forget(const Host& host, std::string_view session);

} // namespace wolf::handoff
