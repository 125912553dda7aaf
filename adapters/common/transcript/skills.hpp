#pragma once

#include "util/platform/files.hpp"
#include "util/platform/process.hpp"

#include <openwolf/json.hpp>

namespace wolf::transcript {

// The answer to `skills.folder` of an agent that reads ~/.agents/skills, and has `own_folder` once
// it is in use.
inline Json shared_skills(const std::string& own_folder) {
  return platform::is_folder(own_folder)
             ? Json::object({{"folder", platform::home_folder() + "/.agents/skills"}})
             : Json::object();
}

} // namespace wolf::transcript
