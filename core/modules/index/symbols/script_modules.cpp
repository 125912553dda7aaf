#include "modules/index/symbols/script_modules.hpp"

#include "modules/index/symbols/search_paths.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::symbols {
namespace {

using Module = std::optional<size_t>;
using Manifest = const ScriptManifest*;

constexpr std::string_view build_folders =
    "dist build lib out output esm cjs es mjs umd commonjs module types typings dts";

std::string joined(std::string_view folder, std::string_view path) {
  return platform::join_path(folder, path);
}

// "@shop/ui" and "cart/list" for "@shop/ui/cart/list".
std::pair<std::string_view, std::string_view> package_and_rest(std::string_view target) {
  const size_t end = target.find('/', target.starts_with('@') ? target.find('/') + 1 : 0);
  return {target.substr(0, end), end == text::npos ? "" : target.substr(end + 1)};
}

std::string subpath_of(std::string_view rest) { return rest.empty() ? "." : joined(".", rest); }

// "a/b" for a/b.js, a/b.d.mts and a/b.esm.min.js.
std::string_view without_built_endings(std::string_view path) {
  for (size_t dot = path.rfind('.');
       dot != text::npos &&
       text::is_listed(path.substr(dot + 1), "js jsx mjs cjs ts mts cts d min esm es umd modern");
       dot = path.rfind('.')) {
    path = path.substr(0, dot);
  }
  return path;
}

// A tsconfig.json with all that it extends.
class Config {
public:
  Config(const ScriptManifests& manifests, Manifest own) : manifests_(manifests) { add(own); }

  // The one that has the last word on the field; null if none sets it.
  Manifest setting(std::string_view field) const {
    const auto found =
        std::ranges::find_if(chain_, [&](Manifest each) { return !each->map(field).empty(); });
    return found == chain_.end() ? nullptr : *found;
  }

  std::string path_from(std::string_view folder, std::string_view path) const {
    constexpr std::string_view own_folder = "${configDir}";
    return path.starts_with(own_folder)
               ? joined(chain_.front()->folder, "./" + std::string(path.substr(own_folder.size())))
               : joined(folder, path);
  }

  // From the project's root, which is "".
  Paths folders(std::string_view field) const {
    Paths all;
    if (const Manifest config = setting(field)) {
      for (const std::string& path : config->values(field)) {
        all.push_back(platform::normal_path(path_from(config->folder, path)));
      }
    }
    return all;
  }

private:
  void add(Manifest config) {
    constexpr size_t longest_chain = 32;
    if (config == nullptr || chain_.size() == longest_chain ||
        std::ranges::find(chain_, config) != chain_.end()) {
      return;
    }
    chain_.push_back(config);
    const Paths& bases = config->values("extends");
    std::for_each(bases.rbegin(), bases.rend(),
                  [&](const std::string& base) { add(extended(*config, base)); });
  }

  Manifest extended(const ScriptManifest& config, const std::string& base) const {
    const auto [name, rest] = package_and_rest(base);
    const Manifest package =
        base.starts_with('.') ? nullptr : manifests_.package_named(name, config.path);
    Paths paths{base};
    if (package != nullptr) {
      paths = package->mapped("exports", subpath_of(rest));
      std::ranges::copy(rest.empty() ? package->values("tsconfig") : Paths(),
                        std::back_inserter(paths));
      paths.push_back(subpath_of(rest));
    }
    for (const std::string& path : paths) {
      for (const char* ending : {"", ".json", "/tsconfig.json"}) {
        if (const Manifest found = manifests_.at(platform::normal_path(
                joined(package != nullptr ? package->folder : config.folder, path + ending)))) {
          return found;
        }
      }
    }
    return nullptr;
  }

  const ScriptManifests& manifests_;
  ScriptManifests::List chain_;
};

class Lookup {
public:
  Lookup(const FileTree& tree, const ScriptManifests& manifests, std::string_view importer)
      : tree_(tree), manifests_(manifests), importer_(importer),
        is_plain_script_(text::is_listed(platform::extension_of(importer), "js jsx mjs cjs")) {}

  FileIds run(std::string_view target) && {
    if (target.starts_with('.')) {
      find_relative(joined(platform::parent_of(importer_), target));
    } else {
      find_named(target);
    }
    add_browser_forms(target);
    std::ranges::stable_partition(
        found_, [&](size_t file) { return !text::contains(tree_.path(file), ".d."); });
    return std::move(found_);
  }

private:
  bool take(Module file) {
    if (file && std::ranges::find(found_, *file) == found_.end()) {
      found_.push_back(*file);
    }
    return file.has_value();
  }

  Module with_ending(std::string_view stem, std::string_view endings) const {
    Module file;
    text::any_of_list(endings, ' ', [&](std::string_view ending) {
      file = tree_.file("", std::string(stem).append(ending));
      return file.has_value();
    });
    return file;
  }

  Module file_at(const std::string& path) const {
    const Module exact = tree_.file("", path);
    const std::string extension = platform::extension_of(path);
    // TypeScript imports a file by the name that it will have when compiled.
    if (text::is_listed(extension, "js jsx mjs cjs") && !(exact && is_plain_script_)) {
      const std::string stem = path.substr(0, path.rfind('.'));
      const std::string typed = extension == "mjs" ? "mts" : extension == "cjs" ? "cts" : "ts";
      const Module source = with_ending(stem, typed == "ts" ? ".ts .tsx" : "." + typed);
      if (const Module file = source  ? source
                              : exact ? exact
                                      : with_ending(stem, ".jsx .d." + typed)) {
        return file;
      }
    }
    return exact ? exact
                 : with_ending(path,
                               ".ts .tsx .js .jsx .mjs .cjs .mts .cts .d.ts .json .vue .svelte");
  }

  Module file_or_index(const std::string& path) const {
    const Module file = file_at(path);
    return file ? file : file_at(joined(path, "index"));
  }

  // A build's output is seldom in the index, and it is the source that people change.
  Module source_of(const std::string& built) const {
    const std::string path = platform::normal_path(built);
    const Manifest package = path.starts_with('/') ? nullptr : manifests_.package_around(path);
    if (package == nullptr) {
      return std::nullopt;
    }
    const std::string stem(without_built_endings(path));
    for (const Manifest each : manifests_.configs_in(package->folder)) {
      const Config config(manifests_, each);
      Paths roots = config.folders("rootDir");
      roots.insert(roots.end(), {joined(package->folder, "src"), package->folder});
      for (const char* field : {"outDir", "declarationDir"}) {
        for (const std::string& output : config.folders(field)) {
          const std::optional<std::string> inside = inside_of(output, stem);
          if (const Module file = inside ? first_in(roots, *inside) : std::nullopt) {
            return file;
          }
        }
      }
    }
    Paths roots;
    for (const char* name : {"src", "source", "src/lib", "lib", "."}) {
      roots.push_back(joined(package->folder, name));
    }
    std::string inside = inside_of(package->folder, stem).value_or("");
    while (text::contains(inside, "/") &&
           text::is_listed(inside.substr(0, inside.find_first_of("/-")), build_folders)) {
      inside.erase(0, inside.find('/') + 1);
      if (const Module file = first_in(roots, inside)) {
        return file;
      }
    }
    return std::nullopt;
  }

  static std::optional<std::string> inside_of(const std::string& folder, std::string_view path) {
    return folder.empty() ? std::optional(std::string(path)) : platform::relative_to(folder, path);
  }

  Module first_in(const Paths& folders, std::string_view path) const {
    Module file;
    for (const std::string& folder : folders) {
      file = file ? file : file_or_index(joined(folder, path));
    }
    return file;
  }

  Module file_or_source(const std::string& path) const {
    const Module file = file_or_index(path);
    return file ? file : source_of(path);
  }

  bool take_each(const ScriptManifest& package, const Paths& paths) {
    for (const std::string& path : paths) {
      take(file_or_source(joined(package.folder, path)));
    }
    return !found_.empty();
  }

  // A file, or a folder with a package or an index.
  bool take_path(const std::string& path) {
    if (take(file_at(path))) {
      return true;
    }
    const Manifest package = manifests_.package_in(path);
    return (package != nullptr && take_each(*package, package->values("main"))) ||
           take(file_or_source(path)) ||
           (package != nullptr && take(file_at(joined(path, "src/index"))));
  }

  void find_relative(const std::string& path) {
    if (take_path(path)) {
      return;
    }
    for (const std::string_view folder : folders_above(importer_)) {
      for (const Manifest config : manifests_.configs_in(folder)) {
        const Paths roots = Config(manifests_, config).folders("rootDirs");
        for (const std::string& root : roots) {
          const std::optional<std::string> inside = inside_of(root, platform::normal_path(path));
          if (inside && take(first_in(roots, *inside))) {
            return;
          }
        }
      }
    }
  }

  bool take_alias(const Config& config, std::string_view target) {
    const Paths base = config.folders("baseUrl");
    if (const Manifest aliases = config.setting("paths")) {
      for (const std::string& path : aliases->mapped("paths", target)) {
        if (take_path(config.path_from(base.empty() ? aliases->folder : base.front(), path))) {
          return true;
        }
      }
    }
    return take(first_in(base, target));
  }

  Manifest package_called(std::string_view name) const {
    for (const std::string_view folder : folders_above(importer_)) {
      if (const Manifest own = manifests_.package_in(folder)) {
        if (const Paths& links = own->values("links", name); !links.empty()) {
          return manifests_.package_in(joined(folder, links.front()));
        }
      }
    }
    return manifests_.package_named(name, importer_);
  }

  bool take_package(std::string_view target) {
    const auto [name, rest] = package_and_rest(target);
    const Manifest package = package_called(name);
    if (package == nullptr) {
      return false;
    }
    const std::string inside(rest.empty() ? "index" : rest);
    return take_each(*package, package->mapped("exports", subpath_of(rest))) ||
           (rest.empty() && take_each(*package, package->values("main"))) ||
           take_path(joined(package->folder, inside)) ||
           take_each(*package, package->mapped("typesVersions", inside)) ||
           take(file_or_index(joined(joined(package->folder, "src"), inside)));
  }

  // A package's own names, which start with #.
  bool take_internal(std::string_view target) {
    const Manifest package =
        target.starts_with('#') ? manifests_.package_around(importer_) : nullptr;
    for (const std::string& path :
         package != nullptr ? package->mapped("imports", target) : Paths()) {
      if (path.starts_with('.')) {
        take(file_or_source(joined(package->folder, path)));
      } else {
        take_package(path);
      }
    }
    return !found_.empty();
  }

  // The config that gives these is generated and ignored by git, or is a program.
  bool take_conventional(std::string_view target) {
    const std::string_view alias = target.substr(0, target.find('/'));
    if (!text::is_listed(alias, "$lib ~ @ ~~ @@ #shared")) {
      return false;
    }
    const std::string rest = "./" + std::string(target.substr(alias.size()));
    for (const std::string_view folder : folders_above(importer_)) {
      const std::string root(folder);
      const std::string src = joined(root, "src");
      if (file_at(joined(root, "nuxt.config"))) {
        return take(first_in(alias == "#shared"  ? Paths{joined(root, "shared")}
                             : alias.size() == 1 ? Paths{joined(root, "app"), root, src}
                                                 : Paths{root},
                             rest));
      }
      if (manifests_.package_in(root) != nullptr || root.empty()) {
        return take(first_in(alias == "$lib"     ? Paths{joined(src, "lib")}
                             : alias.size() == 1 ? Paths{src}
                                                 : Paths(),
                             rest));
      }
    }
    return false;
  }

  // TypeScript asks one config and then the packages. Which config covers a file is not known
  // here, so those further up are asked last.
  void find_named(std::string_view target) {
    const auto take_unaliased = [&] {
      return take_internal(target) || take_package(target) || take_conventional(target);
    };
    bool is_nearest = true;
    for (const std::string_view folder : folders_above(importer_)) {
      const ScriptManifests::List configs = manifests_.configs_in(folder);
      for (const Manifest config : configs) {
        if (take_alias(Config(manifests_, config), target)) {
          return;
        }
      }
      if ((!configs.empty() || folder.empty()) && std::exchange(is_nearest, false) &&
          take_unaliased()) {
        return;
      }
    }
  }

  // The map `browser` replaces a package's own file, or a module that it imports.
  void add_browser_forms(std::string_view target) {
    const std::string own = found_.empty() ? "" : tree_.path(found_.front());
    if (const Manifest package = manifests_.package_around(own.empty() ? importer_ : own)) {
      for (const auto& [replaced, paths] : package->map("browser")) {
        const Module file = file_at(joined(package->folder, replaced));
        if (own.empty() ? replaced == target : file && tree_.path(*file) == own) {
          take_each(*package, paths);
        }
      }
    }
  }

  const FileTree& tree_;
  const ScriptManifests& manifests_;
  std::string_view importer_;
  bool is_plain_script_;
  FileIds found_;
};

} // namespace

FileIds script_modules(const FileTree& tree, const ScriptManifests& manifests,
                       std::string_view importer, std::string_view target) {
  // Bundlers take options after a question mark.
  target = target.substr(0, target.find('?'));
  return target.empty() || target.starts_with('/') ? FileIds()
                                                   : Lookup(tree, manifests, importer).run(target);
}

} // namespace wolf::symbols
