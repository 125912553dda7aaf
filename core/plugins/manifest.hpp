#pragma once

#include "config/setting.hpp"

#include <openwolf/event.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace wolf {

enum class PluginKind : uint8_t { module, adapter };
enum class Phase : uint8_t { guard, advise, record };

std::string_view name_of(PluginKind kind);
std::string_view name_of(Phase phase);

// A plugin.toml: all that the host knows of a plugin without loading it.
struct Manifest {
  std::string folder;
  std::string name;
  std::string description;
  PluginKind kind = PluginKind::module;
  Phase phase = Phase::advise;
  std::vector<EventKind> events;
  std::string files_under; // If set, a read or write elsewhere does not load the module.
  std::vector<std::string> services;
  Json commands;
  Json tools;
  std::vector<Setting> settings; // The first is the switch `enabled`.

  std::string library() const { return folder + "/" + name + ".so"; }
  const Setting& on_switch() const { return settings.front(); }
  bool hears(const OwnedEvent& event) const;
  // Whether `invoke` takes this name, as a command or as a service.
  bool offers(std::string_view call) const;
};

bool is_plugin_name(std::string_view name);

// These throw Error naming the file and the cause. The first is the other two in one.
Manifest read_manifest(const std::string& folder);
Json read_manifest_table(const std::string& folder);
Manifest manifest_of(const std::string& folder, const Json& table);

} // namespace wolf
