// Claude Code watches each file that it has written. Once the file's time of modification is later
// than the one it remembers, it quotes the changed lines and their neighbours to the model, and no
// hook sees that message. So for a note with private text, that time must never seem later.
#pragma once

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

namespace wolf::claude {

// Call it for every event. It changes no note's text. The message that goes with a prompt is made
// before the hook runs, so a note that it quotes is added to that event's files.
void keep_private_changes_unseen(const Host& host, OwnedEvent& event);

} // namespace wolf::claude
