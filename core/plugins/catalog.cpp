#include "plugins/catalog.hpp"

#include "lib/platform/files.hpp"
#include "lib/platform/paths.hpp"
#include "lib/platform/process.hpp"
#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"
#include "project/locations.hpp"

#include <algorithm>
#include <tuple>

namespace wolf {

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

Catalog::Catalog(const std::vector<std::string>& search_path) {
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
  std::ranges::sort(manifests_, {}, [](const Manifest& manifest) {
    return std::tie(manifest.phase, manifest.name);
  });
}

bool Catalog::add(const std::string& folder) {
  if (!platform::is_file(folder + "/plugin.toml")) {
    return false;
  }
  try {
    Manifest manifest = read_manifest(folder);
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
