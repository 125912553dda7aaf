#include "cli/command.hpp"
#include "cli/layout.hpp"
#include "setup/config_file.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::cli {
namespace {

Setting setting_named(const Engine& engine, const Json& name) {
  for (const Setting& setting : engine.catalog().settings()) {
    if (text::equals_ignoring_case(setting.name(), name.view())) {
      return setting;
    }
  }
  throw Error(
      text::format("there is no setting '{}'; `openwolf config show` lists them", name.view()));
}

Json entry_of(const Engine& engine, const Setting& setting) {
  const ConfigValue found = engine.config().resolve(setting);
  return Json::object({{"key", setting.name()},
                       {"value", found.value},
                       {"source", name_of(found.layer)},
                       {"file", found.file.empty() ? Json() : found.file},
                       {"help", setting.help()}});
}

// A bad value or a misspelt key would otherwise pass for a setting left at its default.
void check_config(const Engine& engine) {
  require_sound_config(engine);
  std::ranges::for_each(engine.config().problems(engine.catalog().settings()), warn);
}

Result get(Engine& engine, const Json& arguments) {
  check_config(engine);
  const Json entry = entry_of(engine, setting_named(engine, arguments["key"]));
  return {entry, entry["value"].is_string() ? entry["value"].string() : entry["value"].dump()};
}

Result set(Engine& engine, const Json& arguments) {
  const Setting setting = setting_named(engine, arguments["key"]);
  const Json value = setting.parsed(arguments["value"].view());
  const bool for_user = arguments["global"].boolean();
  const std::string file = store_setting(engine, setting, value, for_user);
  std::string text = text::format("{} = {} in {}", setting.name(), value.dump(), file);
  const ConfigValue stronger = engine.config().resolve(setting);
  if (stronger.layer > (for_user ? Layer::user : Layer::project)) {
    text +=
        text::format("\nHere, {} overrides that with {}.", stronger.file, stronger.value.dump());
  }
  return {Json::object({{"key", setting.name()}, {"value", value}, {"file", file}}), text};
}

Result show(Engine& engine, const Json& /*arguments*/) {
  check_config(engine);
  Json entries = Json::array();
  std::vector<Row> rows;
  for (const Setting& setting : engine.catalog().settings()) {
    const Json entry = entry_of(engine, setting);
    const std::string source = entry["source"].string();
    rows.push_back(
        {setting.name(), text::shortened(entry["value"].dump(), 40),
         entry["file"].is_null() ? source : text::format("{} ({})", source, entry["file"].view())});
    entries.push(entry);
  }
  return {entries, table(rows)};
}

} // namespace

std::vector<Command> config_commands() {
  return {{command_spec(R"(
      name = "config show"
      group = "setup"
      summary = "List every setting, with its value and where that came from."
      example = "openwolf config show --json")"),
           show},
          {command_spec(R"(
      name = "config get"
      group = "setup"
      summary = "Print one setting's value."
      example = "openwolf config get anatomy.repeated_reads"
      arguments = [{ name = "key", positional = true, required = true, help = "The setting." }])"),
           get},
          {command_spec(R"(
      name = "config set"
      group = "setup"
      summary = "Change one setting in .wolf/config.toml, keeping the file's comments."
      example = "openwolf config set anatomy.repeated_reads warn"
      arguments = [
        { name = "key", positional = true, required = true, help = "The setting." },
        { name = "value", positional = true, required = true, help = "Its value; a list is separated by commas." },
        { name = "global", type = "flag", help = "Write ~/.openwolf/config.toml instead." }])"),
           set}};
}

} // namespace wolf::cli
