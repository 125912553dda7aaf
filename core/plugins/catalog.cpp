#include "plugins/catalog.hpp"

#include "lib/platform/files.hpp"
#include "lib/platform/paths.hpp"
#include "lib/platform/process.hpp"
#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"
#include "plugins/manifest_cache.hpp"
#include "project/locations.hpp"

#include <algorithm>
#include <tuple>

namespace wolf {
namespace {

constexpr std::string_view cache_name = "manifests.cache";

} // namespace

std::vector<std::string> plugin_search_path() {
  std::vector<std::string> folders;
  const std::string listed = platform::environment("OPENWOLF_PLUGIN_PATH");
  for (const std::string_view folder : text::split(listed, ':')) {
    // A relative entry would name a folder of whichever project the agent runs in.
    if (folder.starts_with('/')) {
      folders.push_back(platform::normal_path(folder));
    }
  }
  if (const std::string plugins = user_path("plugins"); !plugins.empty()) {
    folders.push_back(plugins);
  }
  folders.push_back(installed_path("lib/openwolf"));
  return folders;
}

void renew_manifest_cache() {
  for (const std::string_view name : {cache_name, whole_cache_name}) {
    if (const std::string file = user_path(name); !file.empty()) {
      const Catalog renewed(plugin_search_path(), file);
    }
  }
}

std::string existing_manifest_cache() {
  const std::string file = user_path(cache_name);
  return platform::is_file(file) ? file : "";
}

Catalog::Catalog(const std::vector<std::string>& search_path, const std::string& cache_file) {
  std::optional<ManifestCache> cache;
  if (!cache_file.empty()) {
    cache.emplace(cache_file);
  }
  const auto add = [&](const std::string& folder) {
    return this->add(folder, cache ? &*cache : nullptr);
  };
  for (const std::string& folder : search_path) {
    try {
      if (!add(folder)) {
        for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
          add(platform::join_path(folder, entry.name));
        }
      }
    } catch (const Error& error) {
      problems_.emplace_back(error.what());
    }
  }
  if (cache) {
    cache->save();
  }
  std::ranges::sort(manifests_, {}, [](const Manifest& manifest) {
    return std::tie(manifest.phase, manifest.name);
  });
}

bool Catalog::add(const std::string& folder, ManifestCache* cache) {
  if (!platform::is_file(folder + "/plugin.toml")) {
    return false;
  }
  try {
    Manifest manifest = cache != nullptr ? cache->read(folder) : read_manifest(folder);
    if (find(manifest.name) == nullptr) {
      manifests_.push_back(std::move(manifest));
    }
  } catch (const Error& error) {
    problems_.emplace_back(error.what());
  }
  return true;
}

std::vector<const Manifest*> Catalog::of_kind(PluginKind kind) const {
  std::vector<const Manifest*> found;
  for (const Manifest& manifest : manifests_) {
    if (manifest.kind == kind) {
      found.push_back(&manifest);
    }
  }
  return found;
}

const Manifest* Catalog::find(std::string_view name) const {
  const auto found = std::ranges::find(manifests_, name, &Manifest::name);
  return found == manifests_.end() ? nullptr : &*found;
}

const Manifest& Catalog::get(PluginKind kind, std::string_view name) const {
  std::vector<std::string> names;
  for (const Manifest* manifest : of_kind(kind)) {
    if (text::equals_ignoring_case(manifest->name, name)) {
      return *manifest;
    }
    names.push_back(manifest->name);
  }
  throw Error(text::format("there is no {} named '{}'; choose from {}", name_of(kind), name,
                           text::join(names, ", ")));
}

std::vector<Setting> Catalog::settings() const {
  std::vector<Setting> settings = host_settings();
  for (const Manifest& manifest : manifests_) {
    settings.insert(settings.end(), manifest.settings.begin(), manifest.settings.end());
  }
  return settings;
}

} // namespace wolf
