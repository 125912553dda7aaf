// The host's side of the C ABI.
#pragma once

#include "engine/host/engine.hpp"
#include "engine/host/plugin.hpp"

#include <exception>

namespace wolf {

const wolf_host& host_table();
extern const wolf_notes notes_table;
extern const wolf_session session_table;
extern const wolf_store store_table;
extern const wolf_regex regex_table;

// Runs `action(plugin)` for the calling plugin, and turns an exception into its `last_error`.
template <class Action> bool serve(const wolf_host* host, Action&& action) noexcept {
  Plugin& plugin = Plugin::of(host);
  try {
    action(plugin);
    return true;
  } catch (const Error& error) {
    plugin.last_error = error;
  } catch (const std::exception& error) {
    plugin.last_error = Error(error.what());
  }
  return false;
}

} // namespace wolf
