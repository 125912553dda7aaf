#include "cli/command.hpp"
#include "cli/layout.hpp"
#include "setup/commands.hpp"
#include "setup/config_file.hpp"
#include "setup/plugins/probe.hpp"
#include "util/text/format.hpp"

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

Result list_modules(Engine& engine, const Json& /*arguments*/) {
  require_sound_config(engine);
  Json modules = Json::array();
  std::vector<Row> rows;
  for (const Manifest* module : engine.catalog().of_kind(PluginKind::module)) {
    Json events = Json::array();
    for (const EventKind event : module->all_events()) {
      events.push(name_of(event));
    }
    const bool enabled = engine.is_enabled(*module);
    modules.push(Json::object({{"name", module->name},
                               {"enabled", enabled},
                               {"description", module->description()},
                               {"phase", name_of(module->phase)},
                               {"events", events},
                               {"folder", module->folder}}));
    rows.push_back({module->name, enabled ? "enabled" : "disabled", module->description()});
  }
  return {modules, table(rows)};
}

Command module_switch_command(bool enabled) {
  const std::string_view verb = enabled ? "enable" : "disable";
  const Json spec = command_spec(text::format(R"(
      name = "modules {0}"
      group = "setup"
      summary = "Switch a module {1} for this project."
      example = "openwolf modules {0} activity"
      arguments = [
        {{ name = "name", positional = true, required = true, help = "The module." }},
        {{ name = "global", type = "flag", help = "For all your projects instead." }}])",
                                              verb, enabled ? "on" : "off"));
  return {
      spec, [=](Engine& engine, const Json& arguments) {
        const Manifest& module = engine.catalog().get(PluginKind::module, arguments["name"].view());
        const std::string file =
            switch_plugin(engine, module, enabled, arguments["global"].boolean());
        return Result{Json::object({{"name", module.name}, {"enabled", enabled}, {"file", file}}),
                      text::format("{} is {}d ({})", module.name, verb, file)};
      }};
}

} // namespace

std::vector<Command> plugin_commands() {
  return {{command_spec(R"(
      name = "modules list"
      group = "setup"
      summary = "List the installed modules, in the order in which they run."
      example = "openwolf modules list --json")"),
           list_modules},
          module_switch_command(true),
          module_switch_command(false),
          {command_spec(R"(
      name = "plugins list"
      group = "setup"
      summary = "List the modules and adapters, and where each comes from."
      example = "openwolf plugins list --json")"),
           list_plugins},
          {command_spec(R"(
      name = "plugins new"
      group = "setup"
      summary = "Write a new plugin, with a test, into the folder NAME."
      example = "openwolf plugins new module todo-guard --lang python"
      arguments = [
        { name = "kind", positional = true, required = true, choices = ["module", "adapter"], value_name = "KIND", help = "A feature, or support for an agent." },
        { name = "name", positional = true, required = true, value_name = "NAME", help = "Lower-case letters, digits, - and _." },
        { name = "lang", choices = ["cpp", "python", "js"], default = "cpp", help = "The language. An adapter is always cpp." }])"),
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
      summary = "Copy a script or a built plugin into ~/.openwolf/plugins, for all your projects."
      example = "openwolf plugins install todo-guard/build"
      arguments = [
        { name = "folder", positional = true, required = true, value_name = "DIR", help = "A plugin's folder, its build folder or its project." },
        { name = "dry-run", type = "flag", help = "Only say what would change." }])"),
           install_plugin},
          // It calls adapters before it changes anything, so one that crashes can be removed.
          {command_spec(R"(
      name = "plugins remove"
      group = "setup"
      summary = "Delete a plugin from ~/.openwolf/plugins."
      example = "openwolf plugins remove todo-guard"
      arguments = [
        { name = "name", positional = true, required = true, value_name = "NAME", help = "The plugin." },
        { name = "dry-run", type = "flag", help = "Only say what would change." }])"),
           remove_plugin, true}};
}

} // namespace wolf::cli
