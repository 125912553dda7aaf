// Keeps personal files out of git through .git/info/exclude. Without git, these do nothing.
#pragma once

#include "wiring/draft.hpp"

namespace wolf::wiring {

void exclude_from_git(Draft& draft, const Site& site, const DraftFile& file);
// Worktrees share the list, so the line stays while another of them has the file wired.
void stop_excluding(Draft& draft, const Site& site, const DraftFile& file);

} // namespace wolf::wiring
