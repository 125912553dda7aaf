#pragma once

#include "host/engine.hpp"

#include <string>
#include <vector>

namespace wolf::cli {

// Whether OPENWOLF.md is an older tool's, and whether it differs from ours at all.
bool has_old_guide(const Project& project);
bool has_stale_guide(const Project& project);
void renew_guide(Engine& engine);

// `create_host_files` repairs it.
bool has_broken_gitignore(const Project& project);

// Writes those of the host's own files under .wolf/ that are missing, and gives their names.
std::vector<std::string> create_host_files(Engine& engine);

} // namespace wolf::cli
