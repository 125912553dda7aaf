// Gives a project its private folder, and moves there what lay elsewhere.
#pragma once

#include "engine/project/state_folders.hpp"

#include <string>

namespace wolf {

// The folders to use for this .wolf/. If nothing can be moved, as in a sandbox, the user's records
// are used where they lie. A kill or a parallel run loses nothing, and the next run goes on.
StateFolders settled_folders(const std::string& notes, bool may_write);

// Lets a project that moves within its repository, or out of it, find its private folder again.
void leave_trail(const Project& project);
// Those of older versions, and those that were made while the private folder was read-only.
void take_in_backups(const Project& project);
// For the user; empty unless .wolf/state/ holds records that are not used.
std::string unused_records_notice(const Project& project);

} // namespace wolf
