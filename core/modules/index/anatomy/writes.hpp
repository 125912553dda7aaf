// Keeps the index current as the agent writes, without a scan.
#pragma once

#include "modules/index/anatomy/settings.hpp"

#include <openwolf/module.hpp>

namespace wolf::anatomy {

// Updates the rows of the written files, and leaves anatomy.md alone.
void index_write(Host host, const Settings& settings, const Event& event);

// Brings the files written since the last turn end into anatomy.md. It goes by the host's history,
// so it also catches up on writes that found the store busy.
void render_writes(Host host, const Settings& settings);

} // namespace wolf::anatomy
