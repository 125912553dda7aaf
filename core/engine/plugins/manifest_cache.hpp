#pragma once

#include "engine/plugins/manifest.hpp"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf {

// The hooks' cache keeps of each table only the settings and the tools.
enum class Detail : uint8_t { for_hooks, whole };

// Wiring creates the caches in ~/.openwolf. Others use and renew one only if it is there.
std::string manifest_cache_path(Detail detail);

// The manifests in one file, from which routing is read without parsing: as TOML they would be nine
// tenths of a hook's instructions, and as JSON half. An entry counts only while its manifest is
// unchanged.
class ManifestCache {
public:
  // A missing or damaged file holds no entries.
  explicit ManifestCache(Detail detail);

  // `stamp` is that of its plugin.toml. Throws Error as `read_manifest` does.
  Manifest read(const std::string& folder, const std::string& stamp);
  // All the plugins in `folder`, if `vouch_for` was given that stamp when the file was last
  // renewed.
  std::optional<std::vector<Manifest>> read_all(const std::string& folder,
                                                const std::string& stamp);
  // Says that `read` has been through all the plugins in `folder`.
  void vouch_for(const std::string& folder, const std::string& stamp);
  // Renews the file if `read` has found it out of date. Failing to costs only time.
  void save() const;

private:
  enum Field : uint8_t {
    folder_field,
    stamp_field,
    name,
    traits,
    files_under,
    calls,
    json,
    fields
  };
  using Entry = std::array<std::string_view, fields>;

  const Entry* find(std::string_view folder, std::string_view stamp) const;
  void unpack(std::string_view body);
  Manifest manifest_of(const Entry& entry) const;

  Detail detail_;
  std::string path_;
  bool exists_ = false;
  std::shared_ptr<const std::string> bytes_;
  std::vector<Entry> known_;
  std::vector<const Entry*> used_;
  std::string added_;
};

} // namespace wolf
