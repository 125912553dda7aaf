#pragma once

#include "plugins/manifest.hpp"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wolf {

// Commands need the manifests whole, so they have a cache of their own, which hooks never read.
inline constexpr std::string_view whole_cache_name = "manifests-whole.cache";
// Empty until wiring has created it.
std::string existing_whole_manifest_cache();

// The manifests without their help texts and command arguments, as one JSON file. Parsing them all
// as TOML would be half of a hook's instructions. An entry counts only while its manifest is
// unchanged.
class ManifestCache {
public:
  // A missing or damaged file holds no entries.
  explicit ManifestCache(std::string file);

  // Throws Error as `read_manifest` does.
  Manifest read(const std::string& folder);
  // Writes the file if `read` has found it out of date. Failing to costs only time.
  void save() const;

private:
  std::string file_;
  Json known_;
  std::vector<std::pair<std::string, Json>> used_;
  bool outdated_ = false;
};

} // namespace wolf
