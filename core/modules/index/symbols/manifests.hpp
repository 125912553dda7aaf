// The files that give a project's folders the names that imports use.
#pragma once

#include "modules/index/syntax/outline.hpp"

#include <string_view>

namespace wolf::symbols {

// A tsconfig.json, a jsconfig.json, or one such as tsconfig.base.json.
bool is_script_config(std::string_view path);
// That, or a go.mod, Cargo.toml or package.json.
bool is_manifest(std::string_view path);

// The name of its package, or a script config's aliases, each with the paths that it stands for.
// They are shaped as imports to be stored as such, so that a change gives a new graph.
std::vector<syntax::Import> declared_names(std::string_view path, std::string_view content);

} // namespace wolf::symbols
