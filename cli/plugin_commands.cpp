#include "cli/command.hpp"
#include "cli/layout.hpp"
#include "cli/plugin_check.hpp"
#include "engine/project/locations.hpp"
#include "setup/agents.hpp"
#include "setup/config_file.hpp"
#include "setup/plugins/probe.hpp"
#include "setup/plugins/scaffold.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::cli {
namespace {

Result list_plugins(Engine& engine, const Json& /*arguments*/) {
  require_sound_config(engine);
  Json plugins = Json::array();
  std::vector<Row> rows;
  for (const PluginKind kind : {PluginKind::adapter, PluginKind::module}) {
    for (const Manifest* plugin : engine.catalog().of_kind(kind)) {
      const bool enabled = engine.is_enabled(*plugin);
      plugins.push(Json::object({{"name", plugin->name},
                                 {"kind", name_of(kind)},
                                 {"origin", origin_of(*plugin)},
                                 {"enabled", enabled},
                                 {"description", plugin->description()},
                                 {"folder", plugin->folder}}));
      rows.push_back({plugin->name, std::string(name_of(kind)), std::string(origin_of(*plugin)),
                      (enabled ? "" : "(disabled) ") + plugin->description()});
    }
  }
  std::string text = table(rows);
  for (const std::string& problem : engine.catalog().problems()) {
    text += text::format("Refused: {}\n", problem);
  }
  return {plugins, text};
}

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

Result install(Engine& engine, const Json& arguments) {
  const Manifest plugin = find_built_plugin(arguments["folder"].string());
  const std::string target = platform::join_path(user_plugins_folder(), plugin.name);
  const std::vector<std::string> files = files_in(plugin.folder);
  if (const Finding found = TestBed(plugin).run(library_probe()); found.verdict != Verdict::ok) {
    throw Error(text::format("{} was not installed: {}", plugin.name, found.detail));
  }
  const bool dry_run = arguments["dry_run"].boolean();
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

Result remove(Engine& engine, const Json& arguments) {
  const std::string name = text::lower(arguments["name"].view());
  const std::string folder = folder_to_remove(engine.catalog(), name);
  const std::vector<std::string> warnings = warnings_on_removal(engine, folder);
  const bool dry_run = arguments["dry_run"].boolean();
  if (!dry_run) {
    delete_plugin(folder);
  }
  return {Json::object({{"name", name},
                        {"folder", folder},
                        {"dry_run", dry_run},
                        {"warnings", Json::array_of(warnings)}}),
          text::format("{} {}\n{}{}", dry_run ? "Would remove" : "Removed", folder,
                       warnings.empty() ? "" : "Warning: ", text::join(warnings, "\n"))};
}

} // namespace

std::vector<Command> plugin_commands() {
  return {{command_spec(R"(
      name = "plugins list"
      summary = "List the modules and adapters, and where each comes from."
      example = "openwolf plugins list --json")"),
           list_plugins},
          {command_spec(R"(
      name = "plugins new"
      summary = "Write the CMake project of a new plugin into the folder NAME."
      example = "openwolf plugins new module todo-guard"
      arguments = [
        { name = "kind", positional = true, required = true, choices = ["module", "adapter"], value_name = "KIND", help = "A feature, or support for an agent." },
        { name = "name", positional = true, required = true, value_name = "NAME", help = "Lower-case letters, digits, - and _." }])"),
           new_plugin},
          {command_spec(R"(
      name = "plugins check"
      summary = "Try a plugin on sample data in a scratch project. This runs its code."
      example = "openwolf plugins check todo-guard/build"
      arguments = [
        { name = "folder", positional = true, required = true, value_name = "DIR", help = "A plugin's folder, its build folder or its project." }])"),
           check_plugin},
          {command_spec(R"(
      name = "plugins install"
      summary = "Copy a built plugin into ~/.openwolf/plugins, for all your projects."
      example = "openwolf plugins install todo-guard/build"
      arguments = [
        { name = "folder", positional = true, required = true, value_name = "DIR", help = "A plugin's folder, its build folder or its project." },
        { name = "dry-run", type = "flag", help = "Only say what would change." }])"),
           install},
          // It calls adapters before it changes anything, so one that crashes can be removed.
          {command_spec(R"(
      name = "plugins remove"
      summary = "Delete a plugin from ~/.openwolf/plugins."
      example = "openwolf plugins remove todo-guard"
      arguments = [
        { name = "name", positional = true, required = true, value_name = "NAME", help = "The plugin." },
        { name = "dry-run", type = "flag", help = "Only say what would change." }])"),
           remove, true}};
}

} // namespace wolf::cli
