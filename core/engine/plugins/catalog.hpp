#pragma once

#include "engine/plugins/manifest_cache.hpp"

#include <string>
#include <vector>

namespace wolf {

// Where plugins are looked for, strongest first. Never in the project, which a clone controls.
std::vector<std::string> plugin_search_path();

// Creates both caches of manifests, or brings them up to date.
void renew_manifest_caches();

// Whether a hook takes the bundled manifests from its cache without a look at each.
enum class Trust : uint8_t { bundled, nothing };

// The installed plugins. Of two with one name, the first on the search path counts.
class Catalog {
public:
  // Each entry is a plugin's folder, or a folder of them.
  Catalog(const std::vector<std::string>& search_path, Detail detail, Trust trust = Trust::bundled);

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
  void add_bundled(const std::string& folder, ManifestCache& cache, Trust trust);
  void add_all_in(const std::string& folder, ManifestCache& cache);
  bool add(const std::string& folder, ManifestCache& cache);

  std::vector<Manifest> manifests_;
  std::vector<std::string> problems_;
};

} // namespace wolf
