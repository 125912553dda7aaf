// Gives a project its .wolf/ folder.
#pragma once

#include "engine/host/engine.hpp"

#include <string>
#include <vector>

namespace wolf {

// Whether OPENWOLF.md is an older tool's, and whether it differs from ours at all.
bool has_old_guide(const Project& project);
bool has_stale_guide(const Project& project);
void renew_guide(Engine& engine);

// `create_wolf_folder` repairs it.
bool has_broken_gitignore(const Project& project);

// What git is to ignore under .wolf/, as patterns that start with a slash.
std::vector<std::string_view> ignored_notes();
// How to untrack the files that hooks would keep current; empty if git tracks none of them.
std::string untracking_advice(const Project& project);

// Makes a new .wolf/ that git ignores as a whole, and takes that rule out again.
void create_hidden_folder(const Project& project);
void stop_hiding_folder(Engine& engine);

// Whether `init --local` has set the project up.
bool is_local(const Project& project);
void set_local(const Project& project, bool local);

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
