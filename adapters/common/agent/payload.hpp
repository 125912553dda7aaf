// What the hooks of several agents have in common.
#pragma once

#include <openwolf/adapter.hpp>

#include <cstdint>

namespace wolf::agent {

// A model may ask for any line, such as -1 or 1e30.
uint32_t line_number(const Json& value);
// A tool's replacement of one text by another. With nothing to replace, it makes the file.
OwnedFile edit_of(const Json& path, const Json& removed, const Json& added, const Json& everywhere);
// For the hooks from SessionStart to SessionEnd that are about no tool. False for any other.
bool describe_moment(const Json& payload, OwnedEvent& event);

// An answer as a hook prints it for the agents that show the user its `systemMessage`. Empty if
// there is nothing to say.
std::string printed(Json output, const Answer& answer);

} // namespace wolf::agent
