// Finds what the session's shell commands have changed, at the events where that is worth its cost.
#pragma once

#include "engine/host/engine.hpp"

#include <openwolf/event.hpp>

#include <optional>
#include <string>

namespace wolf {

struct ShellChanges {
  OwnedEvent write;   // An `after_write` that names the files, without their text.
  std::string module; // The one that judged them.
  std::string report; // For the model; empty if they break no rule.
};

// Call it once a command's end is in the log, and before any other event is. Throws Error.
std::optional<ShellChanges> look_for_changes(Engine& engine, const OwnedEvent& event);

} // namespace wolf
