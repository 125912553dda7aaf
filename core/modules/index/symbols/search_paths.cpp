#include "modules/index/symbols/search_paths.hpp"

#include "modules/index/symbols/query.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::symbols {
namespace {

using platform::join_path;
using platform::parent_of;
using FoundFile = std::optional<size_t>;

std::string slashed(std::string_view dotted) { return text::replace_all(dotted, ".", "/"); }

std::string_view without_first_part(std::string_view path) {
  const size_t slash = path.find('/');
  return slash == std::string_view::npos ? "" : path.substr(slash + 1);
}

// Beside the importer, in the nearest folder with one of these names, or from the root.
FoundFile in_source_folders(const FileTree& tree, std::string_view importer,
                            std::string_view target,
                            std::initializer_list<std::string_view> names) {
  FoundFile file = tree.file(parent_of(importer), target);
  for (const std::string_view folder : folders_above(importer)) {
    for (const std::string_view name : names) {
      file = file ? file : tree.file(join_path(folder, name), target);
    }
  }
  return file ? file : tree.file("", target);
}

FoundFile python_module(const FileTree& tree, std::string_view folder, const std::string& module) {
  FoundFile file = tree.file(folder, join_path(module, "__init__.py"));
  for (const char* ending : {".py", ".pyi"}) {
    file = file || module.empty() ? file : tree.file(folder, module + ending);
  }
  return file;
}

// Where an absolute import is looked for: never inside a package.
Paths python_roots(const FileTree& tree, std::string_view importer, const std::string& module) {
  Paths roots;
  for (const std::string_view folder : folders_above(importer)) {
    if (folder.empty() || !tree.file(folder, "__init__.py")) {
      roots.emplace_back(folder);
      roots.push_back(join_path(folder, "src"));
    }
  }
  if (const FoundFile package =
          tree.only_file(module.substr(0, module.find('/')) + "/__init__.py")) {
    const std::string_view root = parent_of(parent_of(tree.path(*package)));
    if (!tree.file(root, "__init__.py")) {
      roots.emplace_back(root);
    }
  }
  return roots;
}

FileIds files_of_only_folder(const FileTree& tree, std::string_view suffix,
                             std::string_view ending) {
  const std::optional<std::string> folder = tree.only_folder(suffix);
  return folder ? tree.files_in(*folder, ending) : FileIds();
}

} // namespace

std::vector<std::string_view> folders_above(std::string_view path) {
  std::vector<std::string_view> folders;
  while (!path.empty()) {
    folders.push_back(path = parent_of(path));
  }
  return folders;
}

FileIds python_modules(const FileTree& tree, std::string_view importer,
                       const syntax::Import& import) {
  const size_t dots = std::min(import.target.find_first_not_of('.'), import.target.size());
  const std::string module = slashed(import.target.substr(dots));
  const std::vector<std::string_view> above = folders_above(importer);
  if (dots > above.size()) {
    return {};
  }
  for (const std::string& root :
       dots > 0 ? Paths{std::string(above[dots - 1])} : python_roots(tree, importer, module)) {
    FileIds files;
    for (const std::string& name : import.names) {
      if (const FoundFile submodule = python_module(tree, root, join_path(module, name))) {
        files.push_back(*submodule);
      }
    }
    const FoundFile itself = python_module(tree, root, module);
    if (itself && (files.empty() || files.size() < import.names.size())) {
      files.push_back(*itself);
    }
    if (!files.empty()) {
      return files;
    }
  }
  return {};
}

FileIds jvm_classes(const FileTree& tree, std::string_view target) {
  const std::string path = slashed(target.substr(0, target.rfind(".*")));
  const auto endings = {".java", ".kt", ".scala"};
  // The last parts can name a nested class or a static member.
  for (std::string name = path; name.find('/', 1) != std::string::npos; name = parent_of(name)) {
    FileIds files;
    for (const char* ending : endings) {
      if (const FoundFile file = tree.only_file(name + ending)) {
        files.push_back(*file);
      }
    }
    if (files.size() == 1) {
      return files;
    }
  }
  FileIds files;
  for (const char* ending : endings) {
    std::ranges::copy(files_of_only_folder(tree, path, ending), std::back_inserter(files));
  }
  return files;
}

FileIds jvm_declaration(const FileTree& tree, std::string_view target, std::string_view ending) {
  const FileIds files = jvm_classes(tree, target);
  const std::string path = slashed(target);
  // A function, or a class that has no file of its name, may be in any file of its package.
  return files.empty() && parent_of(path).find('/') != std::string_view::npos
             ? files_of_only_folder(tree, parent_of(path), ending)
             : files;
}

FileIds csharp_namespace(const FileTree& tree, std::string_view target) {
  // A project's folder keeps the dots of its name: Shop.Core/Models holds Shop.Core.Models.
  std::string path(target);
  for (size_t dot = path.size(); dot != std::string::npos; dot = path.rfind('.')) {
    path.replace(dot, 1, dot < path.size() ? "/" : "");
    if (const FoundFile type = tree.only_file(path + ".cs"); type && dot < path.size()) {
      return {*type};
    }
    if (FileIds files = files_of_only_folder(tree, path, ".cs"); !files.empty()) {
      return files;
    }
  }
  const std::string_view inside = without_first_part(path);
  return !inside.empty() && tree.file("", path.substr(0, path.find('/')) + ".csproj")
             ? tree.files_in(inside, ".cs")
             : FileIds();
}

FileIds swift_module(const FileTree& tree, std::string_view target) {
  return files_of_only_folder(tree, join_path("Sources", target.substr(0, target.find('.'))),
                              ".swift");
}

FileIds terraform_module(const FileTree& tree, std::string_view importer, std::string_view target) {
  return target.starts_with('.')
             ? tree.files_in(platform::normal_path(join_path(parent_of(importer), target)), ".tf")
             : FileIds();
}

FoundFile elixir_module(const FileTree& tree, std::string_view target) {
  Paths parts;
  for (const std::string_view part : text::split(target, '.')) {
    parts.push_back(text::join(words_of(part), "_"));
  }
  if (parts.empty()) {
    return std::nullopt;
  }
  const FoundFile exact = tree.only_file("lib/" + text::join(parts, "/") + ".ex");
  // Phoenix keeps ShopWeb.CartController in lib/shop_web/controllers.
  const FoundFile named = exact ? exact : tree.only_file(parts.back() + ".ex");
  return exact || (named && parts.size() == 2 &&
                   text::contains(tree.path(*named), "lib/" + parts.front() + "/"))
             ? named
             : std::nullopt;
}

FoundFile lua_module(const FileTree& tree, std::string_view importer, std::string_view target) {
  FoundFile file;
  for (const char* ending : {".lua", "/init.lua"}) {
    const std::string path = slashed(target) + ending;
    file = file ? file : in_source_folders(tree, importer, path, {"lua", "src", "lib", "."});
  }
  return file;
}

FoundFile included_file(const FileTree& tree, std::string_view importer, std::string_view target) {
  const FoundFile near = in_source_folders(tree, importer, target, {"include"});
  return near ? near : tree.only_file(target);
}

FoundFile ruby_file(const FileTree& tree, std::string_view importer, std::string_view target) {
  const std::string name = std::string(target) + (target.ends_with(".rb") ? "" : ".rb");
  if (target.starts_with('.')) {
    return tree.file(parent_of(importer), name);
  }
  const FoundFile near = in_source_folders(tree, importer, name, {"lib"});
  return near ? near : tree.only_file("lib/" + name);
}

FoundFile php_file(const FileTree& tree, std::string_view importer, std::string_view target) {
  std::string path = text::replace_all(target, "\\", "/");
  path.erase(0, path.find_first_not_of('/')); // As in __DIR__ . "/a.php", or \App\User.
  if (path.find('.') != std::string::npos) {
    return included_file(tree, importer, path);
  }
  // An autoloader maps the first one or two parts of the namespace to a folder.
  path += ".php";
  FoundFile file = tree.only_file(path);
  const std::string_view inside = without_first_part(path);
  for (const std::string_view rest : {inside, without_first_part(inside)}) {
    for (const char* folder : {"src", "app", "lib"}) {
      file = file || rest.empty() ? file : tree.only_file(join_path(folder, rest));
    }
  }
  return file;
}

FoundFile shell_file(const FileTree& tree, std::string_view importer, std::string_view target) {
  // In "$DIR/lib.sh" and "$(dirname "$0")/lib.sh" only the end is known.
  const size_t variable = target.rfind('$');
  const std::string_view known =
      variable == std::string_view::npos ? target : without_first_part(target.substr(variable));
  return known.empty() ? std::nullopt : included_file(tree, importer, known);
}

} // namespace wolf::symbols
