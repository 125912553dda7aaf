#include "cli/command.hpp"
#include "cli/layout.hpp"
#include "setup/config_file.hpp"
#include "setup/plugins/conformance.hpp"
#include "setup/plugins/installation.hpp"
#include "setup/plugins/scaffold.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>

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

constexpr std::array<std::string_view, 3> verdict_names = {"ok", "warning", "failed"};

Result report_of(const Routing& plugin, const std::vector<Finding>& findings) {
  Json checks = Json::array();
  std::vector<Row> rows;
  for (const Finding& finding : findings) {
    const std::string verdict(verdict_names.at(static_cast<size_t>(finding.verdict)));
    checks.push(Json::object({{"check", finding.check},
                              {"result", verdict},
                              {"detail", finding.detail},
                              {"milliseconds", finding.milliseconds}}));
    rows.push_back({verdict, finding.check,
                    finding.milliseconds > 0 ? text::format("{:.1f} ms", finding.milliseconds) : "",
                    finding.detail});
  }
  const auto failures = std::ranges::count(findings, Verdict::failed, &Finding::verdict);
  return {Json::object({{"name", plugin.name},
                        {"folder", plugin.folder},
                        {"ok", failures == 0},
                        {"checks", checks}}),
          text::format("{}{} {}", table(rows), plugin.name.empty() ? plugin.folder : plugin.name,
                       failures == 0 ? "passes" : "fails " + text::counted(failures, "check")),
          failures > 0};
}

Result check_plugin(Engine& engine, const Json& arguments) {
  std::optional<Manifest> plugin;
  try {
    plugin = find_built_plugin(arguments["folder"].string());
  } catch (const Error& error) {
    Routing unread;
    unread.folder = arguments["folder"].string();
    return report_of(unread, {{Verdict::failed, error.what(), "manifest"}});
  }
  return report_of(*plugin, run_probes(engine, *plugin));
}

Result install(Engine& engine, const Json& arguments) {
  const bool dry_run = arguments["dry_run"].boolean();
  const auto [plugin, target, files, replaces, notices] =
      install_plugin(engine, arguments["folder"].string(), dry_run);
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

Result remove(Engine& engine, const Json& arguments) {
  const std::string name = text::lower(arguments["name"].view());
  const bool dry_run = arguments["dry_run"].boolean();
  const auto [folder, warnings] = remove_plugin(engine, name, dry_run);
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
      group = "setup"
      summary = "List the modules and adapters, and where each comes from."
      example = "openwolf plugins list --json")"),
           list_plugins},
          {command_spec(R"(
      name = "plugins new"
      group = "setup"
      summary = "Write the CMake project of a new plugin into the folder NAME."
      example = "openwolf plugins new module todo-guard"
      arguments = [
        { name = "kind", positional = true, required = true, choices = ["module", "adapter"], value_name = "KIND", help = "A feature, or support for an agent." },
        { name = "name", positional = true, required = true, value_name = "NAME", help = "Lower-case letters, digits, - and _." }])"),
           new_plugin},
          {command_spec(R"(
      name = "plugins check"
      group = "setup"
      summary = "Try a plugin on sample data in a scratch project. This runs its code."
      example = "openwolf plugins check todo-guard/build"
      arguments = [
        { name = "folder", positional = true, required = true, value_name = "DIR", help = "A plugin's folder, its build folder or its project." }])"),
           check_plugin},
          {command_spec(R"(
      name = "plugins install"
      group = "setup"
      summary = "Copy a built plugin into ~/.openwolf/plugins, for all your projects."
      example = "openwolf plugins install todo-guard/build"
      arguments = [
        { name = "folder", positional = true, required = true, value_name = "DIR", help = "A plugin's folder, its build folder or its project." },
        { name = "dry-run", type = "flag", help = "Only say what would change." }])"),
           install},
          // It calls adapters before it changes anything, so one that crashes can be removed.
          {command_spec(R"(
      name = "plugins remove"
      group = "setup"
      summary = "Delete a plugin from ~/.openwolf/plugins."
      example = "openwolf plugins remove todo-guard"
      arguments = [
        { name = "name", positional = true, required = true, value_name = "NAME", help = "The plugin." },
        { name = "dry-run", type = "flag", help = "Only say what would change." }])"),
           remove, true}};
}

} // namespace wolf::cli
