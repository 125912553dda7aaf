// Where a project's private data lies.
#pragma once

#include "engine/project/project.hpp"

#include <string>

namespace wolf {

struct StateFolders {
  std::string records;
  std::string notes_records;
  std::string tree{};       // The top of the git work tree that holds .wolf/; empty without git.
  std::string main_notes{}; // For a linked worktree: the same .wolf/ in the main tree, if known.
  bool is_linked = false;
  // Whatever earlier versions or places held has been moved here, or was found not to be the
  // user's.
  bool is_settled = false;
};

// In a folder of records: it is settled. In that of a worktree's notes: it keeps its records too.
inline constexpr std::string_view settled_mark = "/settled";
inline constexpr std::string_view apart_mark = "/apart";

// For the .wolf/ at this path, which need not exist. Changes nothing.
StateFolders find_state_folders(const std::string& notes);

// Without git the private folder lies among the project's files, so an archive can bring one. Its
// mark tells: the same folder on the same disk, or the same ~/.openwolf.
std::string ownership_of(const std::string& folder);
bool is_users_own(const std::string& folder);

// Deletes what was kept for the notes of worktrees that have been gone for a month.
void sweep_records_of_removed_trees(const Project& project);

} // namespace wolf
