// What a script is started with. No project has a say in it, since a clone could choose code so.
#pragma once

#include "engine/plugins/manifest.hpp"

#include <map>
#include <string>
#include <vector>

namespace wolf::script {

// PATH without its relative folders, and without those in a project, such as an activated .venv.
// `root` is the open project's, or empty.
std::string trusted_path(const std::string& root);

// The manifest's command, with the program's absolute path. Throws Error if there is no such
// program.
std::vector<std::string> command_of(const Manifest& module, const std::string& path);

// They are chosen by name, because every language has variables that load code:
// PYTHONPATH, NODE_OPTIONS, BASH_ENV.
std::map<std::string, std::string> variables_of(const Manifest& module, const std::string& path);

} // namespace wolf::script
