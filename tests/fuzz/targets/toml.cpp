// The first line is a setting's name, as in "table.key", and the others are a TOML text.
#include "engine/config/toml.hpp"

#include "engine/config/toml_edit.hpp"
#include "fuzz/target.hpp"

#include <algorithm>
#include <map>

namespace wolf::fuzz {
namespace {

using Settings = std::map<std::string, std::string>;

void gather(const Json& table, const std::string& prefix, Settings& settings) {
  for (const auto& [key, value] : table.members()) {
    const std::string name = prefix + Json(key).dump();
    if (value.is_object()) {
      gather(value, name, settings);
    } else {
      settings[name] = value.dump();
    }
  }
}

// Those called `name`, in any letter case, and the others.
std::pair<Settings, Settings> settings_in(std::string_view toml, std::string_view name) {
  Settings named;
  Settings others;
  gather(parse_toml(toml), "", others);
  const std::string path = '"' + text::replace_all(name, ".", R"("")") + '"';
  std::erase_if(others, [&](const auto& setting) {
    return text::starts_with_ignoring_case(setting.first, path) && named.insert(setting).second;
  });
  return {named, others};
}

bool is_name(std::string_view name) {
  return std::ranges::count(name, '.') < 3 &&
         std::ranges::all_of(text::split(name, '.'), [](std::string_view part) {
           return !part.empty() && std::ranges::all_of(part, text::is_word);
         });
}

} // namespace

void check(std::string_view input) {
  const std::string_view name = head_and_rest(input).first;
  const std::string_view toml = head_and_rest(input).second;
  if (!is_name(name) || !is_accepted([&] { parse_toml(toml); })) {
    return;
  }
  const Settings others = settings_in(toml, name).second;
  require(settings_in(without_toml_value(toml, "", name), name).second == others,
          "unsetting keeps the other settings");
  const Json value = Json::array({"a \"new\" value"});
  std::string edited;
  if (is_accepted([&] { edited = with_toml_value(toml, "", name, value); })) {
    const auto [named, rest] = settings_in(edited, name);
    require(rest == others, "setting keeps the other settings");
    require(std::ranges::count(named, value.dump(), &Settings::value_type::second) > 0,
            "what was set is read back");
  }
}

} // namespace wolf::fuzz
