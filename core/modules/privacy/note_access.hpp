// What the filter means for an agent that reads and writes the notes with its own tools.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wolf::privacy {

// Markdown or JSON under .wolf/, by its project-relative path.
bool is_note(std::string_view path);

// Those lines of the filtered note, or none if the filter leaves them as they are. Lines count
// from 1, and a last line of 0 is the end.
std::optional<std::string> filtered_lines(std::string_view note, uint32_t first, uint32_t last);

// Whether replacing the note `before` with `after` loses one of its private blocks.
bool drops_private_block(std::string_view before, std::string_view after);

} // namespace wolf::privacy
