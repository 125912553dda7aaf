// `openwolf run` serves folders that have no .wolf/ from one in ~/.openwolf, which they all share.
#pragma once

#include "project/project.hpp"

namespace wolf {

// Names the folder of the launch to the hooks and commands that run within it.
inline constexpr const char* run_folder_variable = "OPENWOLF_RUN_FOLDER";

Project roaming_project(std::string root);
// None outside such a launch.
std::optional<Project> project_of_launch();

} // namespace wolf
