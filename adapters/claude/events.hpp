// The adapter's part in a hook.
#pragma once

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

#include <optional>

namespace wolf::claude {

// Whether the caller only runs Claude Code's hooks, or a copy of them.
bool is_from_another_agent(const Json& payload);

// None for an event or a tool that the event model has no place for.
std::optional<OwnedEvent> event_of(const Json& payload);

// The event of a payload from mod.js.
OwnedEvent request_event(const Json& payload);

// Reports a failure in its output. The `||` also keeps Claude Code from watching a file that the
// command prints.
std::string never_failing(std::string_view command);
// Whether the script can fail before it comes to what `never_failing` adds.
bool may_end_early(std::string_view script);
// Gives the event of such a command back what the model wrote, and its failure.
void undo_never_failing(OwnedEvent& event);

// Keeps Claude Code from quoting a changed note. Call it for every event. It changes no note's
// text. The message that goes with a prompt is made before the hook runs, so a note that it quotes
// is added to that event's files.
void keep_private_changes_unseen(const Host& host, OwnedEvent& event);

} // namespace wolf::claude
