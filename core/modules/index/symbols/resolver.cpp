#include "modules/index/symbols/resolver.hpp"

#include "modules/index/symbols/manifests.hpp"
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

Resolved script_at(const FileTree& tree, std::string_view folder, const std::string& target) {
  if (const Resolved exact = tree.file(folder, target)) {
    return exact;
  }
  // TypeScript imports a file by the name that it will have when compiled.
  for (const auto& [written, source] : {std::pair<std::string_view, const char*>{".js", ".ts"},
                                        {".js", ".tsx"},
                                        {".js", ".d.ts"},
                                        {".jsx", ".tsx"},
                                        {".mjs", ".mts"},
                                        {".cjs", ".cts"}}) {
    if (target.ends_with(written)) {
      if (const Resolved file =
              tree.file(folder, target.substr(0, target.size() - written.size()) + source)) {
        return file;
      }
    }
  }
  for (const std::string& base : {target, target + "/index"}) {
    for (const char* ending : {".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".d.ts", ".json"}) {
      if (const Resolved file = tree.file(folder, base + ending)) {
        return file;
      }
    }
  }
  return std::nullopt;
}

// The pattern and each of its paths may hold a star, which stands for the same text.
Resolved script_by_alias(const FileTree& tree, std::string_view folder, const syntax::Import& alias,
                         std::string_view target) {
  const std::string_view pattern = alias.target;
  const size_t star = pattern.find('*');
  const bool has_star = star != std::string_view::npos;
  if (has_star ? target.size() < pattern.size() || !target.starts_with(pattern.substr(0, star)) ||
                     !target.ends_with(pattern.substr(star + 1))
               : target != pattern) {
    return std::nullopt;
  }
  const std::string_view part =
      has_star ? target.substr(star, target.size() + 1 - pattern.size()) : "";
  Resolved file;
  for (const std::string& path : alias.names) {
    file = file ? file : script_at(tree, folder, text::replace_all(path, "*", part));
  }
  return file;
}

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
  const std::string folder(parent_of(manifest));
  if (is_script_config(manifest)) {
    aliases_[folder].push_back(name);
  } else {
    packages_[{std::string(file_name_of(manifest)), name.target}].push_back(folder);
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

Resolved Resolver::aliased(std::string_view importer, std::string_view target) const {
  for (const std::string_view folder : folders_above(importer)) {
    const auto aliases = aliases_.find(folder);
    if (aliases == aliases_.end()) {
      continue;
    }
    for (const syntax::Import& alias : aliases->second) {
      if (const Resolved file = script_by_alias(tree_, folder, alias, target)) {
        return file;
      }
    }
  }
  return std::nullopt;
}

Resolved Resolver::script(std::string_view importer, std::string_view target) const {
  if (target.starts_with('.')) {
    return script_at(tree_, parent_of(importer), std::string(target));
  }
  if (const Resolved file = aliased(importer, target)) {
    return file;
  }
  const std::optional<Package> found = package("package.json", target, importer);
  if (!found) {
    return std::nullopt;
  }
  const std::string inside = found->rest.empty() ? "index" : found->rest;
  const Resolved file = script_at(tree_, found->folder, inside);
  return file ? file : script_at(tree_, join_path(found->folder, "src"), inside);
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
  if (language == "javascript" || language == "typescript" || language == "tsx") {
    return listed(script(from, target));
  }
  return language == "python"   ? python_modules(tree_, from, import)
         : language == "go"     ? go(from, target)
         : language == "rust"   ? listed(rust(from, target))
         : language == "java"   ? jvm_classes(tree_, target)
         : language == "kotlin" ? kotlin_declaration(tree_, target)
         : language == "csharp" ? csharp_namespace(tree_, target)
         : language == "swift"  ? swift_module(tree_, target)
         : language == "ruby"   ? listed(ruby_file(tree_, from, target))
         : language == "php"    ? listed(php_file(tree_, from, target))
         : language == "shell"  ? listed(shell_file(tree_, from, target))
                                : listed(included_file(tree_, from, target));
}

} // namespace wolf::symbols
