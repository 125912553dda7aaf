// The files that give a project's folders the names that imports use.
#pragma once

#include "modules/index/syntax/outline.hpp"

#include <string_view>

namespace wolf::symbols {

// A go.mod, a Cargo.toml, or one of those in script_manifests.hpp.
bool is_manifest(std::string_view path);

// The name of its package, and a script manifest's settings, each with its paths.
// They are shaped as imports to be stored as such, so that a change gives a new graph.
std::vector<syntax::Import> declared_names(std::string_view path, std::string_view content);

} // namespace wolf::symbols
