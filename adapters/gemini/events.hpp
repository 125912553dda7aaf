#pragma once

#include <openwolf/event.hpp>
#include <openwolf/session.hpp>

#include <vector>

namespace wolf::gemini {

// Gemini puts the context of SessionStart hooks before the prompt, and @file contents after it.
std::string users_words(std::string_view prompt);

// The call's own event, if it has one, after those of a compression that has come to light.
std::vector<OwnedEvent> events_of(const Json& payload, Session session);

} // namespace wolf::gemini
