// Keeps personal files out of git through .git/info/exclude. Without git, these do nothing.
#pragma once

#include "setup/wiring/draft.hpp"

namespace wolf::wiring {

void exclude_from_git(Draft& draft, const Site& site, const DraftFile& file);
// Worktrees share the list, so the line stays while another of them has the file with content that
// `is_personal`.
void stop_excluding(Draft& draft, const Site& site, const DraftFile& file,
                    bool (*is_personal)(std::string_view));

// A branch from before openwolf has no .wolf/.gitignore, so the list repeats its `patterns`. Each
// starts with a slash. With none, those lines are taken out.
void exclude_notes(Draft& draft, const Site& site, const std::vector<std::string_view>& patterns);

} // namespace wolf::wiring
