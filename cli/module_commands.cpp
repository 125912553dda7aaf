#include "cli/command.hpp"
#include "cli/layout.hpp"
#include "setup/config_file.hpp"
#include "util/text/format.hpp"

namespace wolf::cli {
namespace {

Result list_modules(Engine& engine, const Json& /*arguments*/) {
  require_sound_config(engine);
  Json modules = Json::array();
  std::vector<Row> rows;
  for (const Manifest* module : engine.catalog().of_kind(PluginKind::module)) {
    Json events = Json::array();
    for (const EventKind event : module->events) {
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

std::vector<Command> module_commands() {
  return {{command_spec(R"(
      name = "modules list"
      group = "setup"
      summary = "List the installed modules, in the order in which they run."
      example = "openwolf modules list --json")"),
           list_modules},
          module_switch_command(true),
          module_switch_command(false)};
}

} // namespace wolf::cli
