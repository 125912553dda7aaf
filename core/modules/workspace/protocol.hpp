#pragma once

#include "lib/server/server.hpp"
#include "modules/workspace/vault.hpp"

namespace wolf::workspace {

// GET /api/memory and POST /api/seed, as docs/teams.md describes them.
server::Response answer(const Vault& vault, const server::Request& request);

} // namespace wolf::workspace
