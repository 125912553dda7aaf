#pragma once

#include <openwolf/event.hpp>
#include <openwolf/json.hpp>

#include <functional>

namespace wolf {

// The data of an `event` record in the session log: what happened, and none of its text but
// `command`. `replacement` is what the model gets in place of the result, or null.
Json history_entry(const OwnedEvent& event, bool denied, const std::string* replacement = nullptr,
                   std::string command = {});

using Redact = std::function<std::string(std::string_view)>;

// The start of the event's shell command, filtered like a note, since it may write one. Empty if it
// has none, or the filter fails.
std::string logged_command(const OwnedEvent& event, const Redact& redact);

// Whether the actor has lost sight of all that came before this event.
bool empties_context(const OwnedEvent& event);

} // namespace wolf
