#include "plugins/manifest_cache.hpp"

#include "config/config.hpp"
#include "lib/platform/files.hpp"
#include "project/locations.hpp"

namespace wolf {
namespace {

Json without_help(Json table) {
  Json commands = Json::array();
  for (const Json& command : table["commands"].items()) {
    commands.push(Json::object({{"name", command["name"]}}));
  }
  Json config = Json::object();
  for (auto [key, declaration] : table["config"].members()) {
    declaration.erase("help");
    config.set(key, declaration);
  }
  table.erase("description");
  table.erase("tools");
  return table.set("commands", commands).set("config", config);
}

} // namespace

std::string existing_whole_manifest_cache() {
  const std::string file = user_path(whole_cache_name);
  return platform::is_file(file) ? file : "";
}

ManifestCache::ManifestCache(std::string file) : file_(std::move(file)) {
  try {
    known_ = Json::parse(platform::read_file(file_, config_size_limit).value_or("{}"));
  } catch (const Error&) {
    outdated_ = true;
  }
}

Manifest ManifestCache::read(const std::string& folder) {
  const std::string stamp = platform::file_stamp(folder + "/plugin.toml");
  if (const Json entry = known_[folder]; entry["stamp"].view() == stamp) {
    used_.emplace_back(folder, entry);
    return manifest_of(folder, entry["table"]);
  }
  const Json table = read_manifest_table(folder);
  Manifest manifest = manifest_of(folder, table);
  const Json kept = file_.ends_with(whole_cache_name) ? table : without_help(table);
  used_.emplace_back(folder, Json::object({{"stamp", stamp}, {"table", kept}}));
  outdated_ = true;
  return manifest;
}

void ManifestCache::save() const {
  if (!outdated_) {
    return;
  }
  Json entries = Json::object();
  for (const auto& [folder, entry] : used_) {
    entries.set(folder, entry);
  }
  try {
    platform::write_file(file_, entries.dump(), platform::Durability::cached);
  } catch (const Error&) {
    return;
  }
}

} // namespace wolf
