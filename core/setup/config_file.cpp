#include "setup/config_file.hpp"

#include "engine/config/switches.hpp"
#include "engine/config/toml.hpp"
#include "engine/config/toml_edit.hpp"
#include "engine/project/locations.hpp"
#include "formats/names.hpp"
#include "util/platform/lock.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf {
namespace {

std::string commented(const Setting& setting) {
  std::string help = setting.help();
  if (!setting.choices().empty()) {
    help += text::format(" One of: {}.", text::join(setting.choices(), ", "));
  }
  const std::string value = text::replace_all(setting.default_value().dump(), "\",\"", "\", \"");
  return text::format("{}# {} = {}\n", help.empty() ? "" : "## " + text::one_line(help) + "\n",
                      setting.key(), value);
}

// Opening a sound config is what keeps it as the last good one.
void keep_as_last_good(const Engine& engine) {
  Engine(Purpose::command)
      .open(engine.has_project() ? std::optional(engine.project()) : std::nullopt);
}

} // namespace

void require_sound_config(const Engine& engine) {
  if (!engine.config().damage().empty()) {
    throw Error(engine.config().damage().front());
  }
}

std::string store_setting(Engine& engine, const Setting& setting, const Json& value,
                          bool for_user) {
  require_sound_config(engine);
  if (setting.user_only() && !for_user) {
    throw Error(setting.name() +
                " cannot be set for one project; add --global to set it for yourself");
  }
  const auto edited = [&](std::optional<std::string_view> current) {
    const std::string valid = with_switches_quoted(current.value_or(""));
    std::string text = value.is_null()
                           ? without_toml_value(valid, setting.table(), setting.key())
                           : with_toml_value(valid, setting.table(), setting.key(), value);
    parse_toml(text); // Throws rather than leave a file that no longer parses.
    return text == current.value_or("") ? std::nullopt : std::optional(std::move(text));
  };
  if (!for_user) {
    engine.notes().edit(knowledge::config_file, edited, {.verbatim = true}, engine.patience_ms());
    keep_as_last_good(engine);
    return engine.project().wolf_path(knowledge::config_file);
  }
  std::string file = user_path("config.toml");
  if (file.empty()) {
    throw Error("HOME is not set, so there is no user config");
  }
  const platform::FileLock lock(user_path("locks/config.lock"), engine.patience_ms());
  if (!lock) {
    throw Error(file + " is being changed by another openwolf; try again");
  }
  if (const std::optional<std::string> text = edited(platform::read_text(file))) {
    platform::write_file(file, *text);
    keep_as_last_good(engine);
  }
  return file;
}

std::string switch_plugin(Engine& engine, const Manifest& plugin, bool enabled, bool for_user) {
  ConfigFiles weaker;
  if (!for_user) {
    weaker = {.user = user_path("config.toml"),
              .legacy = engine.project().wolf_path(knowledge::old_config_file)};
  }
  const bool inherited = Config(weaker).resolve(plugin.on_switch()).value.boolean();
  if (enabled) {
    engine.health().forgive(plugin.name);
  }
  return store_setting(engine, plugin.on_switch(), inherited == enabled ? Json() : Json(enabled),
                       for_user);
}

std::string commented_config(const Catalog& catalog) {
  std::string text =
      "# openwolf's settings for this project; they override ~/.openwolf/config.toml.\n"
      "# Each is shown with its default. `openwolf config show` lists those in force.\n\n";
  std::string table;
  for (const Setting& setting : catalog.settings()) {
    const Manifest* plugin = catalog.find(setting.table());
    if (setting.user_only()) {
      continue;
    }
    if (std::exchange(table, setting.table()) != setting.table()) {
      text +=
          text::format("\n[{}]{}\n", table, plugin != nullptr ? " # " + plugin->description() : "");
    }
    text += commented(setting);
  }
  return text;
}

} // namespace wolf
