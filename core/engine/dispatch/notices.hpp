// What a hook says to the user alone. Notices have a log of their own, since they are needed most
// when the session is not being recorded.
#pragma once

#include "engine/host/engine.hpp"

#include <string>

namespace wolf {

// Takes the engine's notices, and gives those that this session has not had yet. If `event` cannot
// carry them, they wait for one that can. Never throws.
std::string notices_for(Engine& engine, const OwnedEvent& event);

} // namespace wolf
