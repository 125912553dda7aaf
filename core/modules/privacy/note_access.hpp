// What the filter means for an agent that reads and writes the notes with its own tools.
#pragma once

#include <openwolf/event.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wolf::privacy {

// Markdown or JSON under .wolf/, or a copy such as plan.md.bak, by its project-relative path.
bool is_note(std::string_view path);
// With its private text. Empty if the file is missing.
std::string text_of_note(const std::string& path);

// Those lines without their private text, or none if they hold none. Lines count
// from 1, and a last line of 0 is the end.
std::optional<std::string> filtered_lines(std::string_view note, uint32_t first, uint32_t last);

// Whether replacing the note `before` with `after` loses one of its private blocks.
bool drops_private_block(std::string_view before, std::string_view after);

// What the agent's write would lose of the user's text, to follow the note's name in a denial.
// Empty if it loses nothing.
std::string objection_to_write(std::string_view note, const File& write);

// The note, as the script names it, whose private text a `cp` or `mv` onto it would lose; or empty.
std::string note_overwritten_by(std::string_view script, std::string_view folder);

} // namespace wolf::privacy
