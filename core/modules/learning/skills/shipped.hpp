// The skills that come with openwolf, in shipped/NAME.md: a line of description, then the body.
// They reach an agent, and cost tokens, only once the user adds them.
#pragma once

#include "modules/learning/skills/library.hpp"

namespace wolf::skills {

std::vector<Skill> shipped_skills(const Host& host);

// `skills add`, which also updates one and brings it back from the archive.
Result add_shipped(const Host& host, const Library& library, std::string_view name, bool dry_run);
// `skills show`, of a saved skill or else a shipped one.
Result show(const Host& host, const Library& library, std::string_view name);
// Gives what it did. Learned skills are the user's, and stay.
std::vector<std::string> remove_shipped(const Host& host, bool dry_run);

} // namespace wolf::skills
