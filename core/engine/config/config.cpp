#include "engine/config/config.hpp"

#include "engine/config/old_config.hpp"
#include "engine/config/switches.hpp"
#include "engine/config/toml.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/process.hpp"
#include "util/platform/secrets.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>

namespace wolf {
namespace {

// {"a": {"B": 1}} becomes {"a.b": 1}.
void flatten(const Json& table, const std::string& prefix, Json& flat) {
  for (const auto& [key, value] : table.members()) {
    const std::string name = prefix + text::lower(key);
    if (value.is_object()) {
      flatten(value, name + ".", flat);
    } else {
      flat.set(name, value);
    }
  }
}

// True of the file that `init` writes. To start toml++ would take a twentieth of a hook's time.
bool has_only_headings(std::string_view toml) {
  return std::ranges::all_of(text::split(toml, '\n'), [](std::string_view line) {
    const std::string_view code = text::trim(line.substr(0, line.find('#')));
    if (text::contains(text::trim(line), "\r")) {
      return false; // A lone CR may end the comment, and is for toml++ to refuse.
    }
    return code.empty() || (code.size() > 2 && code.starts_with('[') && code.ends_with(']') &&
                            std::all_of(code.begin() + 1, code.end() - 1, text::is_word));
  });
}

Json values_in(std::string_view toml) {
  if (has_only_headings(toml)) {
    return Json::object();
  }
  Json parsed;
  try {
    parsed = parse_toml(toml);
  } catch (const Error&) {
    parsed = parse_toml(with_switches_quoted(toml));
  }
  Json flat = Json::object();
  flatten(parsed, "", flat);
  return flat;
}

// The copy of a config file as it last was without a fault; empty if there is none.
std::string read_last_good(const std::string& path) {
  try {
    const auto info = path.empty() ? std::nullopt : platform::link_info(path);
    return info && info->type == platform::FileType::regular
               ? platform::read_file(path, config_size_limit).value_or("")
               : "";
  } catch (const Error&) {
    return "";
  }
}

// An empty `text` deletes the copy, and with an empty `path` none is kept.
void keep_last_good(const std::string& path, std::string_view text) {
  if (path.empty() || read_last_good(path) == text) {
    return;
  }
  // Deleted first, since an outdated copy is worse than none.
  platform::try_remove_file(path);
  try {
    if (!text.empty()) {
      platform::write_secret(path, text, platform::Durability::cached);
    }
  } catch (const Error&) {
    // Without a copy, a fault in the config pauses recording.
  }
}

Json last_good_values(const std::string& path) {
  try {
    return values_in(read_last_good(path));
  } catch (const Error&) {
    return Json::object();
  }
}

std::string for_user_alone(const Setting& setting) {
  return setting.name() + " can only be set in ~/.openwolf/config.toml";
}

std::string unknown_key(const std::string& file, std::string_view key) {
  return text::format(
      "{}: no installed plugin has the key {}. `openwolf config show` lists the keys.", file, key);
}

} // namespace

std::string_view name_of(Layer layer) {
  constexpr std::array<std::string_view, 6> names = {"default", "user",        "legacy",
                                                     "project", "environment", "precaution"};
  return names.at(static_cast<size_t>(layer));
}

Config::Config(const ConfigFiles& files) {
  load(Layer::user, files.user, files.user_last_good);
  if (!files.legacy.empty()) {
    OldConfig old = read_old_config(files.legacy);
    sources_.push_back({Layer::legacy, files.legacy, std::move(old.values)});
    if (!old.damage.empty()) {
      faults_.push_back(std::move(old.damage));
      sources_.back().is_damaged = true;
    }
  }
  load(Layer::project, files.project, files.project_last_good);
  if (const std::string lang = platform::environment("OPENWOLF_LANG"); !lang.empty()) {
    sources_.push_back({Layer::environment, "OPENWOLF_LANG", Json::object({{"lang", lang}})});
  }
}

void Config::load(Layer layer, const std::string& file, const std::string& last_good_path) {
  if (file.empty()) {
    return;
  }
  Source& source = sources_.emplace_back(
      Source{.layer = layer, .file = file, .values = {}, .last_good_path = last_good_path});
  try {
    source.text = platform::read_text(file, config_size_limit).value_or("");
    source.values = values_in(source.text);
  } catch (const Error& error) {
    source.is_damaged = true;
    source.values = last_good_values(last_good_path);
    damage_.push_back(
        text::format("{}: {}. Correct the file{}.", file, error.what(),
                     source.values.empty() ? "" : "; until then its last good values hold"));
    faults_.push_back(damage_.back());
    // The edit that broke the file may also have opted out of something.
    may_record_ &= !source.values.empty() && !source.text.empty() &&
                   !has_new_opt_out(source.text, read_last_good(last_good_path));
  }
}

bool Config::has_sound_values(const Source& source, const SettingsOf& settings_of) {
  bool is_sound = true;
  for (const auto& [name, value] : source.values.members()) {
    const size_t dot = name.find('.');
    const std::vector<Setting> declared = settings_of(dot == name.npos ? "" : name.substr(0, dot));
    const auto setting = std::ranges::find(declared, name, &Setting::name);
    if (setting == declared.end()) {
      faults_.push_back(unknown_key(source.file, name));
      // A whole table may be that of a plugin which only a teammate has.
      may_delete_ &= declared.empty();
      may_record_ &= declared.empty() || value != false;
      continue;
    }
    if (setting->user_only() && source.layer != Layer::user) {
      faults_.push_back(
          text::format("{}: {}. The value is ignored.", source.file, for_user_alone(*setting)));
      continue;
    }
    try {
      if (const Json clean = setting->checked(value); clean.is_boolean() && !value.is_boolean()) {
        faults_.push_back(text::format("{0}: {1} is read as {2}. Write `{3} = {2}`.", source.file,
                                       name, clean.dump(), setting->key()));
      }
    } catch (const Error& error) {
      faults_.push_back(text::format("{}: {}. Correct the value.", source.file, error.what()));
      is_sound = false;
      may_delete_ = false;
      may_record_ &= !setting->default_value().is_boolean();
    }
  }
  return is_sound;
}

void Config::review(const SettingsOf& settings_of, bool may_write) {
  for (Source& source : sources_) {
    may_delete_ &= !source.is_damaged;
    if (source.is_damaged || (source.layer != Layer::user && source.layer != Layer::project)) {
      continue;
    }
    if (!has_sound_values(source, settings_of)) {
      source.last_good = last_good_values(source.last_good_path);
    } else if (may_write) {
      keep_last_good(source.last_good_path, source.values.empty() ? "" : source.text);
    }
  }
}

std::vector<std::string> Config::notices() const {
  std::vector<std::string> found = faults_;
  if (!may_record_) {
    found.emplace_back("Until the config is corrected, nothing is recorded or deleted.");
  } else if (!may_delete_) {
    found.emplace_back("Until the config is corrected, no history is deleted.");
  }
  return found;
}

ConfigValue Config::resolve(const Setting& setting, std::vector<std::string>* problems) const {
  ConfigValue result{setting.default_value()};
  bool is_in_doubt = !may_delete_;
  for (const Source& source : sources_) {
    const Json value = source.layer == Layer::legacy ? setting.legacy_value(source.values)
                                                     : source.values[setting.name()];
    if (value.is_null()) {
      continue;
    }
    try {
      if (setting.user_only() && source.layer != Layer::user) {
        throw Error(for_user_alone(setting));
      }
      const Json earlier = source.last_good[setting.name()];
      if (!earlier.is_null()) {
        result = {setting.checked(earlier), source.layer, source.last_good_path};
      }
      result = {setting.checked(value), source.layer, source.file};
    } catch (const Error& error) {
      is_in_doubt |= !setting.user_only();
      // `review` has named the wrong values of the TOML files.
      if (problems != nullptr &&
          (source.layer == Layer::legacy || source.layer == Layer::environment)) {
        problems->push_back(
            text::format("{}: {}. The value is ignored.", source.file, error.what()));
      }
    }
  }
  if (is_in_doubt && !setting.safe_value().is_null()) {
    return {setting.safe_value(), Layer::precaution};
  }
  return result;
}

Json Config::table(const std::vector<Setting>& settings) const {
  Json values = Json::object();
  for (const Setting& setting : settings) {
    values.set(setting.key(), resolve(setting).value);
  }
  return values;
}

std::vector<std::string> Config::problems(const std::vector<Setting>& known) const {
  std::vector<std::string> found = notices();
  for (const Setting& setting : known) {
    resolve(setting, &found);
  }
  return found;
}

} // namespace wolf
