// Entries whose prose names a folder, a kind of file or a command.
#pragma once

#include "modules/rules/cerebrum/rulebook.hpp"

#include <openwolf/module.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace wolf::cerebrum {

// Such as "packages/nuxt/" and "*.vue", as globs.
std::vector<std::string> mentioned_places(std::string_view prose);
// A program, with its subcommand if one is given: in backticks any, and else only well-known tools.
std::vector<std::string> mentioned_commands(std::string_view prose);

// `told` holds the ids of the entries that this reply quotes already.
void offer_place_notes(const Host& host, Rulebook& rulebook, std::string_view path,
                       std::vector<std::string> told, Reply& reply);
// Only those that this context has not been given, since they arrive after the command has run.
void offer_command_notes(const Host& host, Rulebook& rulebook, std::string_view command,
                         Reply& reply);

} // namespace wolf::cerebrum
