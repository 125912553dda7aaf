// For the paths on which an agent shows the model a note and lets no module replace the result.
// These ask the privacy module, and find nothing while it is switched off.
#pragma once

#include "contracts/privacy.hpp"

#include <openwolf/host.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace wolf::agent {

// A note with private text that the command may print.
std::optional<privacy::ReachedNote> private_note_reached(const Host& host, std::string_view command,
                                                         std::string_view folder);
bool holds_private_text(const Host& host, std::string_view path);
// None if it shows nothing private. Without a command, `text` is known to come from a note.
std::optional<std::string> without_private_text(const Host& host, std::string_view text,
                                                std::string_view command, std::string_view folder);
// For the file in which an agent keeps a long output, and to which it sends the model.
void filter_saved_output(const Host& host, const std::string& path, std::string_view command,
                         std::string_view folder);

} // namespace wolf::agent
