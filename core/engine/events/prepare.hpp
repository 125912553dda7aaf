#pragma once

#include "engine/project/project.hpp"

#include <openwolf/event.hpp>

#include <vector>

namespace wolf {

// A read or a write, as against a shell command that merely names files.
bool is_about_files(EventKind kind);

// Turns an adapter's events into what modules are promised: paths relative to the project, no file
// outside it, edits in whole lines, and a read event for a plain read through the shell.
std::vector<OwnedEvent> prepare_events(const Project& project, std::vector<OwnedEvent> events);

} // namespace wolf
