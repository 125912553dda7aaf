#pragma once

#include "engine/plugins/manifest.hpp"
#include "engine/supervision/supervisor.hpp"

#include <openwolf/boundary.hpp>

#include <memory>
#include <string>
#include <vector>

namespace wolf {

class Database;
class Engine;

// Gathers why a call into a plugin failed.
struct Failure {
  static void write(void* context, wolf_str text) noexcept;
  // Passes over a sink that the plugin has made itself.
  static void set_code(const wolf_sink* error, uint32_t code) noexcept;

  std::string message;
  ErrorCode code = ErrorCode::other;
  const wolf_sink sink{this, write};
};

// A loaded plugin: its instance, and the `wolf_host` through which it calls back.
class Plugin {
public:
  // Throws Error if the library cannot be loaded or refuses to start.
  Plugin(Engine& engine, const Manifest& manifest);
  Plugin(const Plugin&) = delete;
  Plugin& operator=(const Plugin&) = delete;
  ~Plugin();

  static Plugin& of(const wolf_host* host) { return *static_cast<const Handle*>(host)->plugin; }

  Engine& engine() const { return engine_; }
  const Manifest& manifest() const { return manifest_; }

  template <class Table, class Function>
  bool offers(std::string_view id, Function Table::*function) const {
    const supervisor::Watch watch(manifest_.name);
    return find(id, function) != nullptr;
  }

  // Calls `Table::*function(instance, arguments..., error)` under supervision. Throws Error if it
  // fails or the plugin lacks it.
  template <class Table, class Function, class... Arguments>
  void call(std::string_view id, Function Table::*function, Arguments... arguments) {
    const supervisor::Watch watch(manifest_.name);
    const Function target = find(id, function);
    if (target == nullptr) {
      throw Error(ErrorCode::not_implemented,
                  manifest_.library() + " lacks a function of " + std::string(id));
    }
    Failure failure;
    finish(target(instance_, arguments..., &failure.sink), failure);
  }

  // What the host's tables keep for this plugin.
  Error last_error{""};
  Json config;
  std::vector<std::pair<std::string, std::unique_ptr<Database>>> databases; // By file name.

private:
  struct Handle : wolf_host {
    Plugin* plugin;
  };

  template <class Table, class Function>
  Function find(std::string_view id, Function Table::*function) const {
    const void* table = entry_.get_extension(abi::str(id));
    return table != nullptr ? abi::widened(*static_cast<const Table*>(table)).*function : nullptr;
  }

  void finish(bool succeeded, const Failure& failure);

  Engine& engine_;
  const Manifest& manifest_;
  Handle handle_;
  wolf_plugin entry_{};
  void* instance_ = nullptr;
};

} // namespace wolf
