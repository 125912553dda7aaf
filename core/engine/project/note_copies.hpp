// `git clean -x` deletes the notes that git ignores, so each has a second name in the private
// folder. An empty ignored file lies among them. If it is gone too they were swept away together,
// and come back; if not, the user meant that note.
#pragma once

#include "engine/project/project.hpp"

#include <string>

namespace wolf {

// Brings the copies up to date. That of a deleted note is set aside for a week.
void copy_ignored_notes(const Project& project);
// After a note was replaced, if it has a copy.
void renew_copy(const Project& project, std::string_view name);

// Gives what the user should hear; empty if nothing came back. It costs one look at a file.
std::string bring_back_notes(const Project& project);
// Where git ignored all of a .wolf/ at or above `start` and it is gone: makes it, to be filled.
bool bring_back_notes_folder(const std::string& start);
// So that they stay away once the user deletes them.
void drop_copies(const Project& project);

} // namespace wolf
