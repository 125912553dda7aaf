// What the hooks of several agents have in common.
#pragma once

#include <openwolf/adapter.hpp>

#include <cstdint>

namespace wolf::agent {

// A model may ask for any line, such as -1 or 1e30.
uint32_t line_number(const Json& value);
// A tool's replacement of one text by another. With nothing to replace, it makes the file.
OwnedFile edit_of(const Json& path, const Json& removed, const Json& added, const Json& everywhere);
// A change to one cell of a notebook.
OwnedFile cell_edit_of(const Json& input, bool before);
// For an agent whose commands run in PowerShell on Windows, and else in a POSIX shell.
std::string in_system_shell(std::string_view command);

// The file of each @PATH, @"PATH" and @PATH#L1-9, for an agent that attaches them.
std::vector<OwnedFile> files_mentioned(std::string_view prompt);
// For a read of `count` lines from line `first`. Either may be missing.
void describe_range(const Json& first, const Json& count, OwnedFile& file);
// Some agents send the denial of a turn's end as the user's next prompt.
bool is_our_own(std::string_view prompt);
// For `locate`, when the call comes from another agent that runs this one's wiring.
[[noreturn]] void pass_over();
// What agents call packaging/plugin once it is installed. Its hooks pass --plugin.
inline constexpr std::string_view plugin_id = "openwolf@openwolf";
inline bool is_from_plugin(const Call& call) { return call.arguments.at(0) == "--plugin"; }
// For the hooks from SessionStart to SessionEnd that are about no tool. False for any other.
bool describe_moment(const Json& payload, OwnedEvent& event);
// For an agent that has no hook after a compaction. The digest waits for the next that carries it.
std::vector<OwnedEvent> compaction_then_start(OwnedEvent event);

// An answer as a hook prints it for the agents that show the user its `systemMessage`. Empty if
// there is nothing to say.
std::string printed(Json output, const Answer& answer);
// The same for a `denial` of a tool call, or else the answer's notes, in a `hookSpecificOutput`.
std::string printed_for(const Json& hook, std::string_view denial, const Answer& answer);

} // namespace wolf::agent
