#pragma once

#include "engine/host/engine.hpp"

namespace wolf::cli {

// `openwolf status` where there is no project: what is kept for the user in all folders.
Result status_outside_project();

} // namespace wolf::cli
