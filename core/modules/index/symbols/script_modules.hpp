// The files that an import in JavaScript or TypeScript names.
#pragma once

#include "modules/index/symbols/file_tree.hpp"
#include "modules/index/symbols/script_manifests.hpp"

namespace wolf::symbols {

// Several where a package has a file for each condition, such as Node and the browser. Files of
// declarations come last.
FileIds script_modules(const FileTree& tree, const ScriptManifests& manifests,
                       std::string_view importer, std::string_view target);

} // namespace wolf::symbols
