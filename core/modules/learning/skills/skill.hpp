#pragma once

#include <string>
#include <string_view>

namespace wolf::skills {

struct Skill {
  std::string name;
  std::string description;
  std::string body;
};

// With a name of lower-case words and hyphens, and prose that no agent would run or expand. Throws
// Error if a part is missing, too long, or the name looks like a path.
Skill harmless(const Skill& given);

// The line that ends a skill's text. It shows in a transcript when an agent has loaded the skill.
std::string mark_of(std::string_view name);
// SKILL.md. Its front matter holds a name and a description, and so no tool grant or hook.
std::string file_of(const Skill& skill);
// Of a file that `file_of` made.
Skill skill_in(std::string_view file);

} // namespace wolf::skills
