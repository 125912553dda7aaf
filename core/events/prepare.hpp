#pragma once

#include "project/project.hpp"

#include <openwolf/event.hpp>

#include <vector>

namespace wolf {

// Turns an adapter's events into what modules are promised: paths relative to the project, no file
// outside it, edits in whole lines, and a read event for a plain read through the shell.
std::vector<OwnedEvent> prepare_events(const Project& project, std::vector<OwnedEvent> events);

} // namespace wolf
