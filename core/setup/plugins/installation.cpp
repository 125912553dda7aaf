#include "engine/project/locations.hpp"
#include "setup/agents.hpp"
#include "setup/commands.hpp"
#include "setup/plugins/probe.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/private_trees.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf {
namespace {

std::string user_plugins_folder() {
  std::string folder = user_path("plugins");
  if (folder.empty()) {
    throw Error("HOME is not set, so there is no ~/.openwolf/plugins; set it");
  }
  return folder;
}

// On the file system of `folder`, and holding plugins one level deeper than hooks look.
TemporaryFolder staging_beside(const std::string& folder) {
  return {std::string(platform::parent_of(folder)), ".staging"};
}

// In one step, as a removal is, so that a hook finds the whole plugin or none.
void place_plugin(const std::string& from, const std::vector<std::string>& files,
                  const std::string& to) {
  const TemporaryFolder staging = staging_beside(to);
  const std::string fresh = staging.path() + "/plugin";
  for (const std::string& file : files) {
    const std::string copy = platform::join_path(fresh, file);
    platform::make_folders(std::string(platform::parent_of(copy)));
    platform::copy_file(platform::join_path(from, file), copy);
  }
  if (!platform::link_info(to)) {
    platform::rename_file(fresh, to);
  } else if (!platform::exchange(fresh, to)) {
    platform::fail("replace", to + " in one step (try `openwolf plugins remove` first)");
  }
}

std::vector<std::string> notices_on_install(const Engine& engine, const Manifest& plugin) {
  std::vector<std::string> notices;
  // Only a call shows whether a script loads. It may need the user's own HOME, so this is no
  // refusal.
  if (plugin.is_script()) {
    const Finding first = TestBed(plugin).run(module_probes(plugin).front());
    if (first.verdict == Verdict::failed) {
      notices.push_back(
          text::format("Warning: it fails the check \"{}\": {}", first.check, first.detail));
    }
  }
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
  if (plugin == plugins.end() || plugin->kind != PluginKind::adapter) {
    return {};
  }
  const bool globally = is_wired(engine, *plugin, place_for(engine, true));
  const bool here = engine.has_project() && is_wired(engine, *plugin, place_for(engine));
  if (platform::is_folder(installed_path("lib/openwolf/" + plugin->name))) {
    return globally || here
               ? std::vector{text::format("{} is still wired, and the bundled adapter takes its "
                                          "hooks over. Run `openwolf update` to renew them.",
                                          plugin->name)}
               : std::vector<std::string>();
  }
  return {text::format("{0} {1}. Its hooks do nothing without it. To take them out, run `openwolf "
                       "adapters disable {0}{2}` while the adapter is installed.",
                       plugin->name,
                       globally ? "is still wired globally"
                       : here   ? "is still wired in this project"
                                : "may be wired in other projects",
                       globally ? " --global" : "")};
}

} // namespace

Result install_plugin(Engine& engine, const Json& arguments) {
  const bool dry_run = arguments["dry_run"].boolean();
  const Manifest plugin = find_built_plugin(arguments["folder"].string());
  const std::string target = platform::join_path(user_plugins_folder(), plugin.name);
  const std::vector<std::string> files = files_in(plugin.folder);
  if (const Finding found = TestBed(plugin).run(code_probe(plugin)); found.verdict != Verdict::ok) {
    throw Error(text::format("{} was not installed: {}", plugin.name, found.detail));
  }
  const bool replaces = platform::link_info(target).has_value();
  const std::vector<std::string> notices = notices_on_install(engine, plugin);
  if (!dry_run) {
    place_plugin(plugin.folder, files, target);
  }
  const std::string_view done = replaces ? "Replaced" : "Installed";
  const std::string_view planned = replaces ? "Would replace" : "Would install";
  return {Json::object({{"name", plugin.name},
                        {"kind", name_of(plugin.kind)},
                        {"source", plugin.folder},
                        {"folder", target},
                        {"files", Json::array_of(files)},
                        {"replaced", replaces},
                        {"dry_run", dry_run},
                        {"notices", Json::array_of(notices)}}),
          text::format("{} the {} {} in {} ({})\n{}", dry_run ? planned : done,
                       name_of(plugin.kind), plugin.name, target,
                       text::counted(std::ssize(files), "file"), text::join(notices, "\n"))};
}

Result remove_plugin(Engine& engine, const Json& arguments) {
  const std::string name = text::lower(arguments["name"].view());
  const bool dry_run = arguments["dry_run"].boolean();
  const std::string folder = folder_to_remove(engine.catalog(), name);
  const std::vector<std::string> warnings = warnings_on_removal(engine, folder);
  if (!dry_run) {
    platform::rename_file(folder, staging_beside(folder).path() + "/plugin");
  }
  return {Json::object({{"name", name},
                        {"folder", folder},
                        {"dry_run", dry_run},
                        {"warnings", Json::array_of(warnings)}}),
          text::format("{} {}\n{}{}", dry_run ? "Would remove" : "Removed", folder,
                       warnings.empty() ? "" : "Warning: ", text::join(warnings, "\n"))};
}

} // namespace wolf
