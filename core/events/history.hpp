#pragma once

#include <openwolf/event.hpp>
#include <openwolf/json.hpp>

namespace wolf {

// The data of an `event` record in the session log: what happened, and none of its text.
// `replacement` is what the model gets in place of the result, or null.
Json history_entry(const OwnedEvent& event, bool denied, const std::string* replacement = nullptr);

// Whether the actor has lost sight of all that came before this event.
bool empties_context(const OwnedEvent& event);

} // namespace wolf
