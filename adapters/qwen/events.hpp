// The adapter's part in a hook.
#pragma once

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

#include <optional>
#include <string>

namespace wolf::qwen {

// None for an event or a tool that the event model has no place for.
std::optional<OwnedEvent> event_of(const Json& payload);
// The same for the three hooks of a tool call.
bool describe_tool_call(const Json& payload, OwnedEvent& event);

// Without the files and the context that Qwen adds.
std::string users_words(std::string_view prompt);

// What the adapter has to do by itself in order to keep private text from the model.
struct Secrecy {
  std::string denial{};
  // What is to take the result's place if no module replaces it.
  std::optional<std::string> result{};
};

// Also decides whether modules may replace the event's result.
Secrecy secrecy_for(const Host& host, const Json& payload, OwnedEvent& event);

} // namespace wolf::qwen
