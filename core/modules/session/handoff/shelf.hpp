// The checkpoints of the last few sessions, the newest first. Each git worktree has a shelf of its
// own, and the main tree inherits that of a worktree which is removed.
#pragma once

#include "modules/session/handoff/checkpoint.hpp"

#include <openwolf/host.hpp>

#include <string_view>
#include <vector>

namespace wolf::handoff {

using Shelf = std::vector<Checkpoint>;

Shelf checkpoints(const Host& host);
// In place of the same session's last one on that branch.
void save(const Host& host, const Checkpoint& checkpoint);
// With an empty id, all of them, even from a damaged file.
void clear(const Host& host, std::string_view id);
// From every worktree's shelf.
void forget(const Host& host, std::string_view session);

} // namespace wolf::handoff
