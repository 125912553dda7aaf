// The names under "state/private/" stand for the files of the project's private folder.
#pragma once

#include "engine/notes/note_files.hpp"

namespace wolf {

// None for any other name. Throws Error if a link is on the way.
std::optional<std::string> private_path_of(const Project& project, std::string_view name);
// Locks it for all worktrees, and leaves it to the user alone.
void edit_private_file(const Project& project, const std::string& path, const NoteEditor& editor,
                       EditOptions options, int64_t patience_ms);

} // namespace wolf
