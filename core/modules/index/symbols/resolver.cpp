#include "modules/index/symbols/resolver.hpp"

#include "modules/index/symbols/manifests.hpp"
#include "modules/index/symbols/script_modules.hpp"
#include "modules/index/symbols/search_paths.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::symbols {
namespace {

using platform::file_name_of;
using platform::join_path;
using platform::parent_of;
using Resolved = std::optional<size_t>;

FileIds listed(Resolved file) { return file ? FileIds{*file} : FileIds{}; }

// The file of the Rust module whose children lie in `folder`.
Resolved rust_module(const FileTree& tree, const std::string& folder) {
  Resolved file = tree.file("", folder + ".rs");
  for (const char* name : {"mod.rs", "lib.rs", "main.rs"}) {
    file = file ? file : tree.file(folder, name);
  }
  return file;
}

std::string rust_children_folder(const FileTree& tree, std::string_view file) {
  const std::string_view name = file_name_of(file);
  const std::string_view folder = parent_of(file);
  const bool is_crate_root = text::is_listed(file_name_of(folder), "tests examples benches bin") &&
                             !rust_module(tree, std::string(folder));
  return std::string(is_crate_root || text::is_listed(name, "mod.rs lib.rs main.rs")
                         ? folder
                         : file.substr(0, file.rfind('.')));
}

std::string rust_crate_folder(const FileTree& tree, std::string_view file) {
  for (const std::string_view folder : folders_above(file)) {
    if (tree.file(folder, "lib.rs") || tree.file(folder, "main.rs")) {
      return std::string(folder);
    }
    if (tree.file(folder, "Cargo.toml")) {
      break;
    }
  }
  return std::string(parent_of(file));
}

} // namespace

void Resolver::declare(std::string_view manifest, const syntax::Import& name) {
  if (is_script_manifest(manifest)) {
    scripts_.declare(manifest, name);
  } else {
    packages_[{std::string(file_name_of(manifest)), name.target}].emplace_back(parent_of(manifest));
  }
}

std::optional<Resolver::Package> Resolver::package(std::string_view manifest_name,
                                                   std::string_view target,
                                                   std::string_view importer) const {
  for (std::string_view name = target; !name.empty() && name != "/"; name = parent_of(name)) {
    const auto found = packages_.find({std::string(manifest_name), std::string(name)});
    if (found == packages_.end()) {
      continue;
    }
    const std::string rest(target.substr(std::min(target.size(), name.size() + 1)));
    for (const std::string_view folder : folders_above(importer)) {
      if (std::ranges::find(found->second, folder) != found->second.end()) {
        return Package{std::string(folder), rest};
      }
    }
    return found->second.size() == 1 ? std::optional(Package{found->second.front(), rest})
                                     : std::nullopt;
  }
  return std::nullopt;
}

FileIds Resolver::go(std::string_view importer, std::string_view target) const {
  std::optional<Package> found = package("go.mod", target, importer);
  // The standard library's own module is imported without its name.
  found = found ? found : package("go.mod", join_path("std", target), importer);
  if (!found) {
    return {};
  }
  FileIds files = tree_.files_in(
      found->rest.empty() ? found->folder : join_path(found->folder, found->rest), ".go");
  std::erase_if(files, [&](size_t file) { return tree_.path(file).ends_with("_test.go"); });
  return files;
}

Resolved Resolver::rust(std::string_view importer, std::string_view target) const {
  const std::string path = text::replace_all(target, "::", "/");
  const std::vector<std::string_view> parts = text::split(path, '/');
  std::string folder = rust_children_folder(tree_, importer);
  Resolved deepest; // The parts after it name items, not files.
  for (size_t index = 0; index < parts.size(); ++index) {
    const std::string_view part = parts[index];
    if (part == "self") {
      continue;
    }
    folder = part == "crate"   ? rust_crate_folder(tree_, importer)
             : part == "super" ? std::string(parent_of(folder))
                               : join_path(folder, part);
    if (index == 0 && !rust_module(tree_, folder)) {
      if (const std::optional<Package> crate = package("Cargo.toml", part, importer)) {
        folder = join_path(crate->folder, "src");
      }
    }
    const Resolved file = rust_module(tree_, folder);
    if (!file && part != "crate") {
      break;
    }
    deepest = file;
  }
  return deepest;
}

FileIds Resolver::resolve(size_t importer, std::string_view language,
                          const syntax::Import& import) const {
  const std::string& from = tree_.path(importer);
  const std::string& target = import.target;
  if (target.empty()) {
    return {};
  }
  if (text::is_listed(language, "javascript typescript tsx vue svelte astro")) {
    return script_modules(tree_, scripts_, from, target);
  }
  if (text::is_listed(language, "python notebook")) {
    return python_modules(tree_, from, import);
  }
  return language == "go"       ? go(from, target)
         : language == "rust"   ? listed(rust(from, target))
         : language == "java"   ? jvm_classes(tree_, target)
         : language == "kotlin" ? jvm_declaration(tree_, target, ".kt")
         : language == "scala"  ? jvm_declaration(tree_, target, ".scala")
         : language == "hcl"    ? terraform_module(tree_, from, target)
         : language == "elixir" ? listed(elixir_module(tree_, target))
         : language == "lua"    ? listed(lua_module(tree_, from, target))
         : language == "csharp" ? csharp_namespace(tree_, target)
         : language == "swift"  ? swift_module(tree_, target)
         : language == "ruby"   ? listed(ruby_file(tree_, from, target))
         : language == "php"    ? listed(php_file(tree_, from, target))
         : language == "shell"  ? listed(shell_file(tree_, from, target))
                                : listed(included_file(tree_, from, target));
}

} // namespace wolf::symbols
