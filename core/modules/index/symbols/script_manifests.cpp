#include "modules/index/symbols/script_manifests.hpp"

#include "modules/index/symbols/search_paths.hpp"
#include "util/json/jsonc.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::symbols {
namespace {

using Declarations = std::vector<syntax::Import>;

constexpr std::string_view pnpm_workspace = "pnpm-workspace.yaml";

bool applies_to_its_folder(std::string_view name) {
  return name.ends_with(".json") && text::starts_with_any(name, "tsconfig.|jsconfig.");
}

// Every string in it. Which of a package's conditions hold depends on who runs the code.
void add_strings(const Json& value, Paths& strings) {
  if (!value.view().empty() && std::ranges::find(strings, value.view()) == strings.end()) {
    strings.push_back(value.string());
  }
  for (const Json& item : value.items()) {
    add_strings(item, strings);
  }
}

void add_setting(Declarations& all, std::string_view field, std::string_view key,
                 const Json& value) {
  // The colon keeps a setting from being taken for a package's name.
  all.push_back({text::format("{}:{}", field, key), {}});
  add_strings(value, all.back().names);
}

void add_plain(Declarations& all, std::string_view field, const Json& value) {
  if (value.is_string() || value.is_array()) {
    add_setting(all, field, "", value);
  }
}

void add_map(Declarations& all, std::string_view field, const Json& map) {
  for (const auto& [key, value] : map.members()) {
    add_setting(all, field, key, value);
  }
}

Declarations package_declarations(const Json& package) {
  Declarations all{{package["name"].string(), {}}};
  const Json exports = package["exports"];
  if (const auto keys = exports.members(); !keys.empty() && keys.front().first.starts_with('.')) {
    add_map(all, "exports", exports);
  } else if (!exports.is_null()) {
    add_setting(all, "exports", ".", exports);
  }
  add_map(all, "imports", package["imports"]);
  add_map(all, "browser", package["browser"]);
  add_map(all, "typesVersions", package["typesVersions"].at(0));
  for (const char* field : {"source", "main", "module", "browser", "svelte", "types", "typings"}) {
    add_plain(all, "main", package[field]);
  }
  add_plain(all, "tsconfig", package["tsconfig"]);
  add_plain(all, "workspaces", package["workspaces"]);
  add_plain(all, "workspaces", package["workspaces"]["packages"]);
  for (const char* field : {"dependencies", "devDependencies"}) {
    for (const auto& [name, version] : package[field].members()) {
      if (text::starts_with_any(version.view(), "file:|link:|portal:|workspace:.")) {
        add_setting(all, "links", name, version.view().substr(version.view().find(':') + 1));
      }
    }
  }
  return all;
}

Declarations config_declarations(const Json& config) {
  Declarations all;
  const Json options = config["compilerOptions"];
  add_plain(all, "extends", config["extends"]);
  for (const char* field : {"baseUrl", "rootDir", "rootDirs", "outDir", "declarationDir"}) {
    add_plain(all, field, options[field]);
  }
  if (options["paths"].is_object()) {
    add_setting(all, "paths", "", Json()); // Even an empty map replaces the one that is extended.
    add_map(all, "paths", options["paths"]);
  }
  return all;
}

Declarations pnpm_declarations(std::string_view yaml) {
  syntax::Import workspaces{"workspaces:", {}};
  bool in_packages = false;
  for (const std::string_view line : text::lines(yaml)) {
    if (!line.empty() && text::is_letter(line.front())) {
      in_packages = line.starts_with("packages:");
    } else if (in_packages && text::trim_start(line).starts_with("- ")) {
      const std::string_view item =
          line.substr(std::min(line.find_first_not_of(" -'\""), line.size()));
      workspaces.names.emplace_back(item.substr(0, item.find_first_of(" '\"")));
    }
  }
  return {workspaces};
}

// What the pattern's star stands for in `name`; "" if it has none and is that name.
std::optional<std::string_view> starred_part(std::string_view pattern, std::string_view name) {
  const size_t star = pattern.find('*');
  if (star == text::npos) {
    return pattern == name ? std::optional<std::string_view>("") : std::nullopt;
  }
  return name.size() + 1 >= pattern.size() && name.starts_with(pattern.substr(0, star)) &&
                 name.ends_with(pattern.substr(star + 1))
             ? std::optional(name.substr(star, name.size() + 1 - pattern.size()))
             : std::nullopt;
}

bool lists_folder(const ScriptManifest& root, std::string_view folder) {
  bool is_listed = false;
  for (const std::string& glob : root.values("workspaces")) {
    const bool excludes = glob.starts_with('!');
    const std::string pattern =
        platform::normal_path(platform::join_path(root.folder, glob.substr(excludes ? 1 : 0)));
    const size_t deep = pattern.find("**");
    const std::optional<std::string_view> part = starred_part(pattern, folder);
    if (deep == text::npos ? part && !text::contains(*part, "/")
                           : folder.starts_with(pattern.substr(0, deep)) &&
                                 text::contains(text::format("/{}/", folder),
                                                text::replace_all(pattern.substr(deep), "*", ""))) {
      is_listed = !excludes;
    }
  }
  return is_listed;
}

} // namespace

bool is_script_manifest(std::string_view path) {
  const std::string_view name = platform::file_name_of(path);
  if (!name.ends_with(".json")) {
    return name == pnpm_workspace;
  }
  const std::string_view folder = platform::file_name_of(platform::parent_of(path));
  return name == "package.json" || text::contains_any(name, "tsconfig|jsconfig") ||
         text::contains_any(folder, "config|typescript");
}

Declarations script_declarations(std::string_view path, std::string_view content) {
  const std::string_view name = platform::file_name_of(path);
  if (name == pnpm_workspace) {
    return pnpm_declarations(content);
  }
  if (name == "package.json") {
    return package_declarations(Json::parse(content));
  }
  return text::contains_any(content, "compilerOptions|extends")
             ? config_declarations(
                   jsonc::value_of(jsonc::parse(content).root.value_or(jsonc::Node())))
             : Declarations();
}

const ScriptManifest::Map& ScriptManifest::map(std::string_view field) const {
  static const Map none;
  const auto found = fields.find(field);
  return found == fields.end() ? none : found->second;
}

const Paths& ScriptManifest::values(std::string_view field, std::string_view key) const {
  static const Paths none;
  const Map& all = map(field);
  const auto found = all.find(key);
  return found == all.end() ? none : found->second;
}

Paths ScriptManifest::mapped(std::string_view field, std::string_view name) const {
  // An exact name goes first, then the longest text before the star, then the longest after it.
  std::optional<std::pair<size_t, size_t>> best;
  Paths paths;
  for (const auto& [pattern, targets] : map(field)) {
    const std::optional<std::string_view> part = starred_part(pattern, name);
    if (const std::pair rank(pattern.find('*'), pattern.size()); part && (!best || rank > *best)) {
      best = rank;
      paths.clear();
      for (const std::string& target : targets) {
        paths.push_back(text::replace_all(target, "*", *part));
      }
    }
  }
  return paths;
}

void ScriptManifests::declare(std::string_view path, const syntax::Import& declaration) {
  const std::string folder(platform::parent_of(path));
  const auto [entry, is_new] =
      by_path_.try_emplace(std::string(path), ScriptManifest{std::string(path), folder});
  ScriptManifest& manifest = entry->second;
  if (const std::string_view name = platform::file_name_of(path);
      is_new && applies_to_its_folder(name)) {
    List& configs = configs_[folder];
    configs.insert(name == "tsconfig.json" ? configs.begin() : configs.end(), &manifest);
  }
  const std::string& target = declaration.target;
  if (const size_t colon = target.find(':'); colon != text::npos) {
    Paths& values = manifest.fields[target.substr(0, colon)][target.substr(colon + 1)];
    values.insert(values.end(), declaration.names.begin(), declaration.names.end());
  } else if (!target.empty()) {
    packages_[target].push_back(&manifest);
  }
}

const ScriptManifest* ScriptManifests::at(std::string_view path) const {
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? nullptr : &found->second;
}

const ScriptManifest* ScriptManifests::package_in(std::string_view folder) const {
  return at(platform::normal_path(platform::join_path(folder, "package.json")));
}

const ScriptManifest* ScriptManifests::package_around(std::string_view path) const {
  for (const std::string_view folder : folders_above(path)) {
    if (const ScriptManifest* package = package_in(folder)) {
      return package;
    }
  }
  return nullptr;
}

const ScriptManifest* ScriptManifests::package_named(std::string_view name,
                                                     std::string_view importer) const {
  const auto found = packages_.find(name);
  if (found == packages_.end() || found->second.size() == 1) {
    return found == packages_.end() ? nullptr : found->second.front();
  }
  for (const std::string_view folder : folders_above(importer)) {
    const ScriptManifest* own = package_in(folder);
    const ScriptManifest* pnpm = at(platform::join_path(folder, pnpm_workspace));
    List listed = found->second;
    std::erase_if(listed, [&](const ScriptManifest* each) {
      return (own == nullptr || !lists_folder(*own, each->folder)) &&
             (pnpm == nullptr || !lists_folder(*pnpm, each->folder));
    });
    if (listed.size() == 1) {
      return listed.front();
    }
    if (std::ranges::find(found->second, own) != found->second.end()) {
      return own;
    }
  }
  return nullptr;
}

ScriptManifests::List ScriptManifests::configs_in(std::string_view folder) const {
  const auto found = configs_.find(folder);
  return found == configs_.end() ? List() : found->second;
}

} // namespace wolf::symbols
