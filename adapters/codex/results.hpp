// Codex lets no hook change a result, but one may change the command. So a read that is withheld
// becomes an `echo` of what stands in for it, and a search is piped through the output module.
#pragma once

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

#include <string>
#include <string_view>

namespace wolf::codex {

// Completes the event of a command: whether the model is shown its output and how much of it, and
// the whole output if it was cut.
void describe_result(const Host& host, const Json& payload, OwnedEvent& event);

// Empty unless `denial` stands in for the result of this call.
std::string stand_in_command(const Host& host, const Json& payload, std::string_view denial);
bool is_stand_in(std::string_view command);

// Empty if the command is to run as it is.
std::string cutting_command(const Host& host, const Json& payload);
// The command as the model wrote it.
std::string_view uncut_command(std::string_view command);

} // namespace wolf::codex
