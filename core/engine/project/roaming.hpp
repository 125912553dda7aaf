// `openwolf run` serves folders that have no .wolf/ from one in ~/.openwolf, which they all share.
#pragma once

#include "engine/project/project.hpp"

namespace wolf {

// Names the folder of the launch to the hooks and commands that run within it.
inline constexpr const char* run_folder_variable = "OPENWOLF_RUN_FOLDER";

Project roaming_project(std::string root);
// For commands outside any project. None before the first launch.
std::optional<Project> project_of_all_folders();
// None outside such a launch.
std::optional<Project> project_of_launch();

} // namespace wolf
