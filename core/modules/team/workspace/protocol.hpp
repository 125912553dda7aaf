#pragma once

#include "modules/team/workspace/vault.hpp"
#include "util/server/server.hpp"

namespace wolf::workspace {

// GET /api/memory and POST /api/seed, as docs/git.md describes them.
server::Response answer(const Vault& vault, const server::Request& request);

} // namespace wolf::workspace
