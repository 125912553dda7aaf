#include "setup/plugins/installation.hpp"

#include "engine/project/locations.hpp"
#include "setup/agents.hpp"
#include "setup/plugins/probe.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf {
namespace {

std::vector<std::string> notices_on_install(const Engine& engine, const Manifest& plugin) {
  std::vector<std::string> notices;
  if (platform::is_folder(installed_path("lib/openwolf/" + plugin.name))) {
    notices.push_back(text::format("It takes the place of the bundled {}.", plugin.name));
  }
  const Manifest* namesake = engine.catalog().find(plugin.name);
  if (namesake != nullptr && origin_of(*namesake) == "path") {
    notices.push_back(
        text::format("{} runs instead while OPENWOLF_PLUGIN_PATH names it.", namesake->folder));
  }
  if (plugin.kind == PluginKind::adapter || !engine.is_enabled(plugin)) {
    notices.push_back(text::format("To use it in a project: openwolf {}s enable {}",
                                   name_of(plugin.kind), plugin.name));
  }
  return notices;
}

// By the folder's name first, so that a plugin with a broken manifest can be removed too.
std::string folder_to_remove(const Catalog& catalog, const std::string& name) {
  if (!is_plugin_name(name)) {
    throw Error(text::format("'{}' is not a plugin's name; see `openwolf plugins list`", name));
  }
  if (std::string folder = platform::join_path(user_plugins_folder(), name);
      platform::link_info(folder)) {
    return folder;
  }
  const Manifest* plugin = catalog.find(name);
  if (plugin == nullptr) {
    throw Error(text::format("no plugin {} is installed; see `openwolf plugins list`", name));
  }
  if (origin_of(*plugin) != "user") {
    throw Error(text::format("{0} is in {1}, not among your own plugins; to switch it off, run "
                             "`openwolf {2}s disable {0}`",
                             name, plugin->folder, name_of(plugin->kind)));
  }
  return plugin->folder;
}

bool is_wired(Engine& engine, const Manifest& adapter, const Place& place) {
  return std::ranges::any_of(adapter_states(engine, place), [&](const AdapterState& state) {
    return state.adapter == &adapter && state.wiring != wiring::State::unwired;
  });
}

std::vector<std::string> warnings_on_removal(Engine& engine, const std::string& folder) {
  const auto& plugins = engine.catalog().all();
  const auto plugin = std::ranges::find(plugins, folder, &Manifest::folder);
  if (plugin == plugins.end() || plugin->kind != PluginKind::adapter ||
      platform::is_folder(installed_path("lib/openwolf/" + plugin->name))) {
    return {};
  }
  const bool globally = is_wired(engine, *plugin, global_place());
  const bool here =
      engine.has_project() && is_wired(engine, *plugin, project_place(engine.project()));
  return {text::format("{0} {1}. Its hooks do nothing without it. To take them out, run `openwolf "
                       "adapters disable {0}{2}` while the adapter is installed.",
                       plugin->name,
                       globally ? "is still wired globally"
                       : here   ? "is still wired in this project"
                                : "may be wired in other projects",
                       globally ? " --global" : "")};
}

} // namespace

InstalledPlugin install_plugin(const Engine& engine, const std::string& folder, bool dry_run) {
  const Manifest plugin = find_built_plugin(folder);
  const std::string target = platform::join_path(user_plugins_folder(), plugin.name);
  const std::vector<std::string> files = files_in(plugin.folder);
  if (const Finding found = TestBed(plugin).run(library_probe()); found.verdict != Verdict::ok) {
    throw Error(text::format("{} was not installed: {}", plugin.name, found.detail));
  }
  const bool replaces = platform::link_info(target).has_value();
  const std::vector<std::string> notices = notices_on_install(engine, plugin);
  if (!dry_run) {
    place_plugin(plugin.folder, files, target);
  }
  return {plugin, target, files, replaces, notices};
}

RemovedPlugin remove_plugin(Engine& engine, const std::string& name, bool dry_run) {
  const std::string folder = folder_to_remove(engine.catalog(), name);
  const std::vector<std::string> warnings = warnings_on_removal(engine, folder);
  if (!dry_run) {
    delete_plugin(folder);
  }
  return {folder, warnings};
}

} // namespace wolf
