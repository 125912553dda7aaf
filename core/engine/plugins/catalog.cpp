#include "engine/plugins/catalog.hpp"

#include "engine/project/locations.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/programs.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

namespace wolf {

std::vector<std::string> plugin_search_path() {
  std::vector<std::string> folders;
  for (const std::string& folder :
       platform::folders_in(platform::environment("OPENWOLF_PLUGIN_PATH"))) {
    folders.push_back(platform::normal_path(folder));
  }
  if (const std::string plugins = user_path("plugins"); !plugins.empty()) {
    folders.push_back(plugins);
  }
  folders.push_back(installed_path("lib/openwolf"));
  return folders;
}

void renew_manifest_caches() {
  for (const Detail detail : {Detail::for_hooks, Detail::whole}) {
    if (const std::string path = manifest_cache_path(detail);
        !path.empty() && !platform::is_file(path)) {
      try {
        platform::write_file(path, "", platform::Durability::cached);
      } catch (const Error&) {
        return; // Without a cache, all works but slower.
      }
    }
    const Catalog renewed(plugin_search_path(), detail, Trust::nothing);
  }
}

Catalog::Catalog(const std::vector<std::string>& search_path, Detail detail, Trust trust) {
  ManifestCache cache(detail);
  for (const std::string& folder : search_path) {
    try {
      if (detail == Detail::for_hooks && folder == installed_path("lib/openwolf")) {
        add_bundled(folder, cache, trust);
      } else {
        add_all_in(folder, cache);
      }
    } catch (const Error& error) {
      problems_.emplace_back(error.what());
    }
  }
  cache.save();
  std::ranges::sort(manifests_, {}, [](const Manifest& manifest) {
    return std::tie(manifest.phase, manifest.name);
  });
}

// They change with the program. Looking at each would cost a tool call a fifteenth of its hook.
void Catalog::add_bundled(const std::string& folder, ManifestCache& cache, Trust trust) {
  const std::string stamp = platform::file_stamp(executable_path()) + platform::file_stamp(folder);
  if (auto known = trust == Trust::bundled ? cache.read_all(folder, stamp) : std::nullopt) {
    std::erase_if(*known, [&](const Manifest& each) { return find(each.name) != nullptr; });
    std::ranges::move(manifests_, std::back_inserter(*known));
    manifests_ = std::move(*known);
    return;
  }
  const size_t earlier_problems = problems_.size();
  add_all_in(folder, cache);
  if (problems_.size() == earlier_problems) {
    cache.vouch_for(folder, stamp);
  }
}

void Catalog::add_all_in(const std::string& folder, ManifestCache& cache) {
  if (add(folder, cache)) {
    return;
  }
  const std::vector<platform::FolderEntry> entries = platform::list_folder(folder);
  manifests_.reserve(manifests_.size() + entries.size());
  for (const platform::FolderEntry& entry : entries) {
    add(platform::join_path(folder, entry.name), cache);
  }
}

// False if the folder is no plugin's.
bool Catalog::add(const std::string& folder, ManifestCache& cache) {
  const std::string stamp = platform::file_stamp(folder + "/plugin.toml");
  if (stamp.empty()) {
    return false;
  }
  try {
    Manifest manifest = cache.read(folder, stamp);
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
    settings.insert(settings.end(), manifest.settings().begin(), manifest.settings().end());
  }
  return settings;
}

} // namespace wolf
