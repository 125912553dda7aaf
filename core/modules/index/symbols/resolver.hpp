// From an import as it is written to the project files that it names. Where a language has an
// order of search, the first file counts; otherwise several candidates give none.
#pragma once

#include "modules/index/symbols/file_tree.hpp"
#include "modules/index/symbols/script_manifests.hpp"

#include <map>

namespace wolf::symbols {

class Resolver {
public:
  // `paths` must outlive the resolver. Nothing is built until an import needs it.
  explicit Resolver(const Paths& paths) : tree_(paths) {}

  // `name` is one of the manifest's declared_names.
  void declare(std::string_view manifest, const syntax::Import& name);
  FileIds resolve(size_t importer, std::string_view language, const syntax::Import& import) const;

private:
  struct Package {
    std::string folder;
    std::string rest; // What follows the package's name in the import.
  };
  // The package with the longest name that begins `target`.
  std::optional<Package> package(std::string_view manifest_name, std::string_view target,
                                 std::string_view importer) const;

  FileIds go(std::string_view importer, std::string_view target) const;
  std::optional<size_t> rust(std::string_view importer, std::string_view target) const;

  FileTree tree_;
  std::map<std::pair<std::string, std::string>, Paths> packages_; // By manifest name and name.
  ScriptManifests scripts_;
};

} // namespace wolf::symbols
