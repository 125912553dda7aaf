#include "engine/config/setting.hpp"

#include "engine/config/switches.hpp"
#include "engine/config/toml.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf {
namespace {

Json member_ignoring_case(const Json& object, std::string_view key) {
  for (const auto& [name, value] : object.members()) {
    if (text::equals_ignoring_case(name, key)) {
      return value;
    }
  }
  return {};
}

// Null if there is none.
Json added_items(const Json& list, const Json& stock) {
  std::vector<Json> items = list.items();
  const std::vector<std::string> known = stock.strings();
  std::erase_if(items,
                [&](const Json& item) { return std::ranges::count(known, item.view()) > 0; });
  return items.empty() ? Json() : Json::array_of(items);
}

// Each object as `pattern` with its members in place of "{key}".
Json spelled_items(const Json& list, std::string_view pattern) {
  Json items = Json::array();
  for (const Json& object : list.items()) {
    std::string item(pattern);
    for (const auto& [key, value] : object.members()) {
      item = text::replace_all(item, "{" + key + "}",
                               value.is_string() ? value.string() : value.dump());
    }
    items.push(item);
  }
  return items;
}

} // namespace

bool is_string_list(const Json& value) {
  return value.is_array() && std::ranges::all_of(value.items(), &Json::is_string);
}

Setting::Setting(std::string table, std::string key, const Json& declaration)
    : table_(std::move(table)), key_(std::move(key)),
      declaration_(declaration.is_object() ? declaration
                                           : Json::object({{"default", declaration}})) {
  const Json value = default_value();
  if (value.is_null() || value.is_object() || (value.is_array() && !is_string_list(value))) {
    throw Error(text::format("config.{} needs a default: a boolean, a number, a string or a list "
                             "of strings",
                             key_));
  }
}

std::string Setting::expectation() const {
  const Json value = default_value();
  if (declaration_.has("choices")) {
    return "one of " + text::join(choices(), ", ");
  }
  if (value.is_integer()) {
    return "a whole number" +
           (declaration_.has("min") ? " from " + declaration_["min"].dump() : "") +
           (declaration_.has("max") ? " up to " + declaration_["max"].dump() : "");
  }
  return value.is_boolean()  ? "true or false"
         : value.is_number() ? "a number"
         : value.is_string() ? "a string"
                             : "a list of strings";
}

Json Setting::checked(const Json& value) const {
  const Json model = default_value();
  if (declaration_.has("choices")) {
    for (const std::string& choice : choices()) {
      if (text::equals_ignoring_case(choice, text::trim(value.view()))) {
        return choice;
      }
    }
  } else if (model.is_number()) {
    const bool in_range =
        (!declaration_.has("min") || value.number() >= declaration_["min"].number()) &&
        (!declaration_.has("max") || value.number() <= declaration_["max"].number());
    if (in_range && (model.is_integer() ? value.is_integer() : value.is_number())) {
      return value;
    }
  } else if (model.is_boolean()) {
    if (const std::optional<bool> meant = switch_meant_by(value)) {
      return *meant;
    }
  } else if (model.is_array() ? is_string_list(value) : value.type() == model.type()) {
    return value;
  }
  throw Error(text::format("{} must be {}, not {}", name(), expectation(), value.dump()));
}

Json Setting::parsed(std::string_view typed) const {
  const Json model = default_value();
  Json value = typed;
  if (model.is_array() && !text::trim(typed).starts_with('[')) {
    value = Json::array();
    for (const std::string_view item : text::split(typed, ',')) {
      if (!text::trim(item).empty()) {
        value.push(text::trim(item));
      }
    }
  } else if (!model.is_string()) {
    try {
      value =
          parse_toml("v = " + (model.is_array() ? std::string(typed) : text::lower(typed)))["v"];
    } catch (const Error&) { // `checked` refuses the text, and says what is expected.
    }
  }
  return checked(value);
}

Json Setting::legacy_value(const Json& old_config) const {
  for (const Json& source : declaration_["legacy"].items()) {
    Json value = old_config;
    for (const std::string_view part : text::split(source["key"].view(), '.')) {
      value = member_ignoring_case(value, part);
    }
    if (value.is_array()) {
      value = source.has("item") ? spelled_items(value, source["item"].view())
                                 : added_items(value, source["default"]);
    }
    if (!value.is_null() && value != source["default"]) {
      const std::string spelling = value.is_string() ? value.string() : value.dump();
      return source["values"].has(spelling) ? source["values"][spelling] : value;
    }
  }
  return {};
}

std::vector<Setting> host_settings() {
  const auto declared = [](std::string_view json) { return Json::parse(json); };
  return {
      {"", "enabled", declared(R"({"default": true, "help": "false makes every hook do nothing.",
          "legacy": [{"key": "openwolf.enabled", "default": true},
                     {"key": "enabled", "default": true}]})")},
      {"", "lang", declared(R"({"default": "en", "choices": ["en", "de"],
          "help": "The language of the digest.",
          "legacy": [{"key": "openwolf.lang", "default": "en"}]})")},
      {"", "auto_init", declared(R"({"default": false, "user_only": true,
          "help": "Give a git project its .wolf/ when a hook first fires there."})")},
      {"", "linked_notes", declared(R"({"default": [], "user_only": true,
          "help": "Folders outside a project into which its .wolf may be a link."})")},
      {"hooks", "background", declared(R"({"default": true, "user_only": true,
          "help": "Record a turn after the hook has answered. With false, the agent waits for it."})")},
      {"hooks", "deadline_ms", declared(R"({"default": 2000, "min": 100, "max": 8000,
          "user_only": true, "help": "How long one plugin may take over one event."})")},
      {"hooks", "known_tools", declared(R"({"default": [],
          "help": "Agents' tools that `status` is not to report as unknown."})")},
      {"hooks", "note_budget_tokens", declared(R"({"default": 400, "min": 0, "max": 2000,
          "help": "The most tokens of notes on one event; the digest has its own budget."})")},
  };
}

} // namespace wolf
