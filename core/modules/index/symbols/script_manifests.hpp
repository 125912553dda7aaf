// What package.json, tsconfig.json and their like say about JavaScript's and TypeScript's imports.
#pragma once

#include "modules/index/symbols/record.hpp"

#include <map>

namespace wolf::symbols {

// A package.json, a pnpm-workspace.yaml, a tsconfig.json or jsconfig.json, or a JSON file whose
// name or folder suggests that one of those extends it.
bool is_script_manifest(std::string_view path);

// A package's name, and settings: "FIELD:KEY" with its values, as "exports:./a" with "./src/a.ts".
// KEY is empty for a field that is no map. Throws Error for a file that does not parse.
std::vector<syntax::Import> script_declarations(std::string_view path, std::string_view content);

struct ScriptManifest {
  using Map = std::map<std::string, Paths, std::less<>>;

  std::string path;
  std::string folder;
  std::map<std::string, Map, std::less<>> fields{};

  const Map& map(std::string_view field) const;
  const Paths& values(std::string_view field, std::string_view key = "") const;
  // The values of the key that fits `name` best, with the text that its star stands for.
  Paths mapped(std::string_view field, std::string_view name) const;
};

class ScriptManifests {
public:
  using List = std::vector<const ScriptManifest*>;

  void declare(std::string_view path, const syntax::Import& declaration);

  // These give null if there is none.
  const ScriptManifest* at(std::string_view path) const;
  const ScriptManifest* package_in(std::string_view folder) const;
  const ScriptManifest* package_around(std::string_view path) const;
  // Among several of one name: the importer's own, else the only one that a workspace lists.
  const ScriptManifest* package_named(std::string_view name, std::string_view importer) const;

  // Those that apply to the files below the folder, tsconfig.json first.
  List configs_in(std::string_view folder) const;

private:
  std::map<std::string, ScriptManifest, std::less<>> by_path_;
  std::map<std::string, List, std::less<>> packages_; // By name.
  std::map<std::string, List, std::less<>> configs_;  // By folder.
};

} // namespace wolf::symbols
