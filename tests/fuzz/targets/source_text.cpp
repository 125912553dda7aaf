// The readers of a project's files that need no grammar.
#include "fuzz/target.hpp"
#include "modules/index/symbols/script_manifests.hpp"
#include "modules/index/syntax/notebook.hpp"
#include "modules/rules/cerebrum/definitions.hpp"

#include <algorithm>

namespace wolf::fuzz {

void check(std::string_view input) {
  for (const cerebrum::Definition& definition : cerebrum::definitions_of(input)) {
    require(!definition.name.empty(), "a definition has a name");
  }
  is_accepted([&] {
    std::string code(input);
    syntax::keep_notebook_code(code);
    require(std::ranges::count(code, '\n') <= std::ranges::count(input, '\n'),
            "a notebook's code stays on its lines");
    syntax::notebook_code(input);
  });
  for (const std::string_view path : {"package.json", "tsconfig.json", "pnpm-workspace.yaml"}) {
    is_accepted([&] {
      symbols::ScriptManifests manifests;
      for (const syntax::Import& declaration : symbols::script_declarations(path, input)) {
        manifests.declare(path, declaration);
      }
      if (const symbols::ScriptManifest* manifest = manifests.at(path)) {
        manifest->mapped("exports", "./lib/a");
      }
    });
  }
}

} // namespace wolf::fuzz
