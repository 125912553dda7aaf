#pragma once

#include "support/project.hpp"

#include <string>

namespace wolf::test {

// Installs a copy of one of tests/plugins/ in the scratch HOME under another name, and adds
// `settings` (lines of TOML) to the user's config for it.
void add_plugin(const Project& project, const std::string& name, const std::string& settings,
                const std::string& original = "scripted");

} // namespace wolf::test
