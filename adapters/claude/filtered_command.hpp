// Claude Code lets no hook change the output of a command that failed, so one that may print
// private text is made to report its failure in its output instead.
#pragma once

#include <openwolf/event.hpp>

#include <string>
#include <string_view>

namespace wolf::claude {

// The `||` in it also keeps Claude Code from watching a file that the command prints.
std::string never_failing(std::string_view command);
// Whether the script can fail before it comes to what `never_failing` adds.
bool may_end_early(std::string_view script);
// Gives the event of such a command back what the model wrote, and its failure.
void undo_never_failing(OwnedEvent& event);

} // namespace wolf::claude
