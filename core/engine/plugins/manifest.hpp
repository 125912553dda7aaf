#pragma once

#include "engine/config/setting.hpp"
#include "util/platform/roots.hpp"

#include <openwolf/event.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace wolf {

enum class PluginKind : uint8_t { module, adapter };
enum class Phase : uint8_t { guard, advise, record };

std::string_view name_of(PluginKind kind);
std::string_view name_of(Phase phase);

// What decides whether a plugin is loaded. Every hook needs this of every plugin.
struct Routing {
  std::string folder;
  std::string name;
  PluginKind kind = PluginKind::module;
  Phase phase = Phase::advise;
  std::vector<EventKind> events;
  std::vector<EventKind> later; // It hears of these once the agent has its answer.
  std::string files_under;      // If set, a read or write elsewhere does not load the module.
  std::string calls;            // Its commands and services, each between line feeds.
  bool has_tools = false;

  std::string library() const { return folder + "/" + name + platform::library_suffix; }
  // Those of `events`, and then the others of `later`.
  std::vector<EventKind> all_events() const;
  bool hears(const OwnedEvent& event) const;
  // Whether `invoke` takes this name, as a command or as a service.
  bool offers(std::string_view call) const;
};

// A plugin.toml: all that the host knows of a plugin without loading it.
class Manifest : public Routing {
public:
  Manifest(Routing routing, Json table) : Routing(std::move(routing)), table_(std::move(table)) {}
  // `json` is a checked table, which is parsed only if it is asked for. It lies in `owner`.
  Manifest(Routing routing, std::string_view json, std::shared_ptr<const std::string> owner)
      : Routing(std::move(routing)), json_(json), owner_(std::move(owner)) {}

  const Json& table() const;
  std::string description() const { return table()["description"].string(); }
  std::vector<std::string> services() const { return table()["services"].strings(); }
  std::vector<Json> commands() const { return table()["commands"].items(); }
  std::vector<Json> tools() const;
  // It names a command in place of a library.
  bool is_script() const { return table().has("command"); }
  // It has nothing for a session's start, since the file that it names in `idle_without` is
  // missing.
  bool is_idle() const;
  // The library, or a script's main file: a change of it makes a new version of the plugin.
  std::string code_file() const;
  // The first is the switch `enabled`.
  const std::vector<Setting>& settings() const;
  const Setting& on_switch() const { return settings().front(); }

private:
  std::string_view json_;
  std::shared_ptr<const std::string> owner_;
  mutable Json table_;
  mutable std::vector<Setting> settings_;
};

// The events that have no tool call, and at which nothing has to be said.
bool may_come_later(EventKind kind);

bool is_plugin_name(std::string_view name);

// Throws Error naming the file and the cause.
Manifest read_manifest(const std::string& folder);

} // namespace wolf
