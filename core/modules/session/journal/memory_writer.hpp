// Adds rows to memory.md, and keeps every other byte.
#pragma once

#include "contracts/journal.hpp"
#include "modules/session/journal/changes.hpp"

#include <span>
#include <string>
#include <string_view>

namespace wolf::journal {

inline constexpr std::string_view new_memory =
    "# Memory\n\n"
    "> What each session changed. openwolf adds a row for each file; you add the summary.\n";

// A comment under a session's heading. It tells interleaved sessions apart, and names the last
// event that has its row. Being written in one step with the rows, it stays true if the hook dies.
struct Bookmark {
  std::string session;
  std::string event;
};

// How the comment of this session starts.
std::string bookmark_prefix(std::string_view session);
// Empty if the session has no heading.
std::string_view bookmarked_event(std::string_view memory, std::string_view session);

// Puts the rows under the session's heading, which it adds if need be. `hidden_from` is the start
// of the line that opens a private block that is never closed, else the size of `memory`.
std::string with_rows(std::string_view memory, size_t hidden_from, const Bookmark& bookmark,
                      std::span<const FileChange> changes);

// Adds the row to the table that ends the visible part, or else to a new one.
std::string with_row(std::string_view memory, size_t hidden_from, const AddRow::Request& row);

// Adds whole sections, which end with a line end.
std::string with_sessions(std::string_view memory, size_t hidden_from, std::string sessions);

// Whether a trimmed line is a blank, the scaffold or a row exactly as `with_rows` writes them.
bool is_written_by_hook(std::string_view line);

} // namespace wolf::journal
