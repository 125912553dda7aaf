// Our entries in an agent's JSON settings. These functions throw Refusal.
#pragma once

#include "setup/wiring/receipt.hpp"

#include <string>
#include <string_view>

namespace wolf::wiring {

// Whether `name` is there with neither a word's character nor `joiner` after it.
bool holds_whole(std::string_view source, std::string_view name, char joiner);
// Whether `source` has "openwolf hook AGENT", ending at the end of a word.
bool runs_hook(std::string_view source, std::string_view agent);
bool runs_any_hook(std::string_view source);
// Hooks or the server, which may share a file, and then its receipt.
bool holds_entries(std::string_view source);
bool has_hooks(std::string_view source, std::string_view agent);

// Whether a shell command line runs more than one command.
bool chains_commands(std::string_view command);
// Rewriting or removing a hook such as "lint && openwolf hook AGENT" would lose the user's part.
void refuse_chained_hooks(std::string_view source, std::string_view agent, const Json& file);

// `file` is a "json" file of a wiring description. Entries that are in order stay where they are,
// because some agents remember trust by position.
std::string with_hooks(std::string source, std::string_view agent, const Json& file,
                       Receipt& receipt);
// Blank if the file held nothing else and the receipt does not say that it did.
std::string without_hooks(std::string source, std::string_view agent, const Receipt& receipt,
                          const Json& file = {});

} // namespace wolf::wiring
