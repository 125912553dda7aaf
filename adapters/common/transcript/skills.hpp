#pragma once

#include "contracts/agent.hpp"
#include "util/platform/files.hpp"
#include "util/platform/process.hpp"

namespace wolf::transcript {

// The answer to `skills.folder` of an agent that reads ~/.agents/skills, and has `own_folder` once
// it is in use.
inline agent::SkillsFolder::Reply shared_skills(const std::string& own_folder) {
  return {.folder = platform::is_folder(own_folder)
                        ? std::optional(platform::home_folder() + "/.agents/skills")
                        : std::nullopt};
}

} // namespace wolf::transcript
