// Gives a project its .wolf/ folder.
#pragma once

#include "engine/host/engine.hpp"

#include <string>
#include <vector>

namespace wolf {

struct Setup {
  std::vector<std::string> created; // Names under .wolf/.
  std::vector<std::string> summaries;
  std::vector<std::string> problems;
};

// Makes the folder with the host's own files, and opens the project in `engine`.
void create_wolf_folder(Engine& engine, Project project, Setup& setup);
// Runs the modules' `init` service and registers the project.
void start_project(Engine& engine, bool in_hook, Setup& setup);

// Both, from inside a hook. Git ignores the whole folder. Problems are kept for `status`.
void set_up_on_first_use(Engine& engine, const Project& project);

} // namespace wolf
