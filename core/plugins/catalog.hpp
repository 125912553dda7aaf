#pragma once

#include "plugins/manifest.hpp"

#include <string>
#include <vector>

namespace wolf {

// Where plugins are looked for, strongest first. Never in the project, which a clone controls.
std::vector<std::string> plugin_search_path();

// The manifest cache in ~/.openwolf. Wiring creates it; hooks use and renew it only if it is there.
void renew_manifest_cache();
std::string existing_manifest_cache();

class ManifestCache;

// The installed plugins. Of two with one name, the first on the search path counts.
class Catalog {
public:
  // Each entry is a plugin's folder, or a folder of them. With a `cache_file`, the manifests lack
  // their descriptions, help texts and command arguments.
  explicit Catalog(const std::vector<std::string>& search_path, const std::string& cache_file = "");

  // In the order in which modules run: by phase, then by name.
  const std::vector<Manifest>& all() const { return manifests_; }
  std::vector<const Manifest*> of_kind(PluginKind kind) const;
  const Manifest* find(std::string_view name) const;
  // Throws Error listing the names that there are.
  const Manifest& get(PluginKind kind, std::string_view name) const;

  // The host's settings, then every plugin's.
  std::vector<Setting> settings() const;
  // The manifests that were refused.
  const std::vector<std::string>& problems() const { return problems_; }

private:
  bool add(const std::string& folder, ManifestCache* cache);

  std::vector<Manifest> manifests_;
  std::vector<std::string> problems_;
};

} // namespace wolf
