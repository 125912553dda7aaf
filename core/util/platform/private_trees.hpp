// Moving and copying what must not be lost. A kill at any point leaves the file under one name or
// both. Links are never followed.
#pragma once

#include <string>

namespace wolf::platform {

// Moves a file or folder, also to another file system, and leaves it to its owner alone. Folders
// are merged. A file whose name is taken by another arrives as NAME.earlier-XXXXXXXX.
void move_privately(const std::string& from, const std::string& to);

// Gives the file the second name `to`, or copies it there if the file system has no such names.
// What was at `to` is replaced in one step.
void link_or_copy(const std::string& from, const std::string& to);
// The same, but what is at `to` stays. Says whether the name was free.
bool link_or_copy_if_free(const std::string& from, const std::string& to);
// With its permissions, and in one step.
void copy_file(const std::string& from, const std::string& to);

// Whether they are one file, or hold the same bytes.
bool are_alike(const std::string& one, const std::string& other);

} // namespace wolf::platform
