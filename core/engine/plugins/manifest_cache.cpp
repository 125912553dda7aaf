// The file is a tag, the hash of the rest, and then every field of every entry as "SIZE:BYTES".
#include "engine/plugins/manifest_cache.hpp"

#include "engine/config/config.hpp"
#include "engine/plugins/catalog.hpp"
#include "engine/plugins/held_manifests.hpp"
#include "engine/project/locations.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/hash.hpp"

#include <algorithm>
#include <charconv>
#include <span>
#include <utility>

namespace wolf {
namespace {

// Raise it whenever the same manifests would be packed or checked otherwise.
constexpr std::string_view tag = "manifests 5\n";
constexpr size_t hash_size = 16;

enum class Saving : uint8_t { free, held, owed };
Saving saving = Saving::free;

std::string packed(std::span<const std::string_view> fields) {
  std::string bytes;
  for (const std::string_view field : fields) {
    bytes.append(std::to_string(field.size())).append(":").append(field);
  }
  return bytes;
}

char letter_of(auto value) { return static_cast<char>('a' + static_cast<int>(value)); }

template <class Value> Value value_of(char letter) { return static_cast<Value>(letter - 'a'); }

// A letter each for its kind, its phase, whether it has tools, its events, and after a space those
// of `later`.
std::string traits_of(const Routing& routing) {
  std::string letters = {letter_of(routing.kind), letter_of(routing.phase),
                         letter_of(routing.has_tools)};
  for (const EventKind event : routing.events) {
    letters += letter_of(event);
  }
  letters += ' ';
  for (const EventKind event : routing.later) {
    letters += letter_of(event);
  }
  return letters;
}

Json needed_by_hooks(const Json& table) {
  Json config = Json::object();
  for (auto [key, declaration] : table["config"].members()) {
    declaration.erase("help");
    config.set(key, declaration);
  }
  Json needed = Json::object({{"config", config}});
  for (const char* key : {"awaited_only", "command", "enabled", "ends_sessions", "environment",
                          "failures_only", "idle_without", "start_sources"}) {
    if (table.has(key)) {
      needed.set(key, table[key]);
    }
  }
  // As text, since few hooks ask for them.
  return table.has("tools") ? needed.set("tools", table["tools"].dump()) : needed;
}

} // namespace

std::string manifest_cache_path(Detail detail) {
  return user_path(detail == Detail::whole ? "manifests-whole.cache" : "manifests.cache");
}

ManifestCache::ManifestCache(Detail detail) : detail_(detail), path_(manifest_cache_path(detail)) {
  try {
    std::optional<std::string> bytes = platform::read_file(path_, config_size_limit);
    exists_ = bytes.has_value();
    bytes_ = std::make_shared<const std::string>(std::move(bytes).value_or(""));
  } catch (const Error&) {
    return;
  }
  const std::string_view all = *bytes_;
  const std::string_view body = all.substr(std::min(all.size(), tag.size() + hash_size));
  if (all.starts_with(tag) && all.substr(tag.size(), hash_size) == text::content_hash(body)) {
    unpack(body);
  }
}

void ManifestCache::unpack(std::string_view body) {
  while (!body.empty()) {
    Entry entry;
    for (std::string_view& field : entry) {
      size_t size = 0;
      const char* colon = std::from_chars(body.data(), body.data() + body.size(), size).ptr;
      body.remove_prefix(std::min(body.size(), static_cast<size_t>(colon - body.data()) + 1));
      field = body.substr(0, size);
      body.remove_prefix(field.size());
    }
    known_.push_back(entry);
  }
}

Manifest ManifestCache::manifest_of(const Entry& entry) const {
  const std::string_view letters = entry[traits];
  Routing routing{.folder = std::string(entry[folder_field]),
                  .name = std::string(entry[name]),
                  .kind = value_of<PluginKind>(letters.at(0)),
                  .phase = value_of<Phase>(letters.at(1)),
                  .events = {},
                  .later = {},
                  .files_under = std::string(entry[files_under]),
                  .calls = std::string(entry[calls]),
                  .has_tools = value_of<bool>(letters.at(2))};
  const size_t gap = letters.find(' ');
  for (size_t at = 3; at < letters.size(); ++at) {
    if (at != gap) {
      (at < gap ? routing.events : routing.later).push_back(value_of<EventKind>(letters[at]));
    }
  }
  return {std::move(routing), entry[json], bytes_};
}

const ManifestCache::Entry* ManifestCache::find(std::string_view folder,
                                                std::string_view stamp) const {
  const auto known = std::ranges::find_if(known_, [&](const Entry& entry) {
    return entry[stamp_field] == stamp && entry[folder_field] == folder;
  });
  return known == known_.end() ? nullptr : &*known;
}

std::optional<std::vector<Manifest>> ManifestCache::read_all(const std::string& folder,
                                                             const std::string& stamp) {
  const Entry* voucher = find(folder, stamp);
  if (voucher == nullptr) {
    return std::nullopt;
  }
  used_.push_back(voucher);
  std::vector<Manifest> manifests;
  manifests.reserve(known_.size());
  for (const Entry& entry : known_) {
    if (!entry[name].empty() && platform::parent_of(entry[folder_field]) == folder) {
      used_.push_back(&entry);
      manifests.push_back(manifest_of(entry));
    }
  }
  return manifests;
}

// An entry without a name.
void ManifestCache::vouch_for(const std::string& folder, const std::string& stamp) {
  if (const Entry* voucher = find(folder, stamp)) {
    used_.push_back(voucher);
  } else {
    added_ += packed(Entry{folder, stamp});
  }
}

Manifest ManifestCache::read(const std::string& folder, const std::string& stamp) {
  if (const Entry* known = find(folder, stamp)) {
    used_.push_back(known);
    return manifest_of(*known);
  }
  Manifest manifest = read_manifest(folder);
  const Json table =
      detail_ == Detail::whole ? manifest.table() : needed_by_hooks(manifest.table());
  added_ += packed(Entry{folder, stamp, manifest.name, traits_of(manifest), manifest.files_under,
                         manifest.calls, table.dump()});
  return manifest;
}

void hold_manifests() { saving = Saving::held; }

void save_held_manifests() {
  if (std::exchange(saving, Saving::free) == Saving::owed) {
    const Catalog renewed(plugin_search_path(), Detail::whole);
  }
}

void ManifestCache::save() const {
  if (!exists_ || added_.empty()) {
    return;
  }
  if (saving != Saving::free) {
    saving = Saving::owed;
    return;
  }
  std::string body = added_;
  for (const Entry* entry : used_) {
    body += packed(*entry);
  }
  try {
    platform::write_file(path_, std::string(tag) + text::content_hash(body) + body,
                         platform::Durability::cached);
  } catch (const Error&) {
    return;
  }
}

} // namespace wolf
