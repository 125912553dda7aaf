// The `arguments` of a manifest's [[tools]] entry.
#include "adapters/mcp/toolbox.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <cmath>

namespace wolf::mcp {
namespace {

Json string_schema(const Json& argument) {
  Json schema = Json::object({{"type", "string"}});
  return argument.has("choices") ? schema.set("enum", argument["choices"]) : schema;
}

Json schema_of(const Json& argument) {
  const std::string type = argument["type"].string();
  Json schema = type == "list"
                    ? Json::object({{"type", "array"}, {"items", string_schema(argument)}})
                : type == "flag"    ? Json::object({{"type", "boolean"}})
                : type == "integer" ? Json::object({{"type", "integer"}})
                                    : string_schema(argument);
  if (argument.has("help")) {
    schema.set("description", argument["help"]);
  }
  return argument.has("default") ? schema.set("default", argument["default"]) : schema;
}

void require_argument(bool holds, const Json& argument, std::string_view what) {
  if (!holds) {
    throw Error(text::format("the argument `{}` must be {}", argument["name"].view(), what));
  }
}

Json checked_string(const Json& argument, const Json& value, std::string_view what) {
  require_argument(value.is_string(), argument, what);
  const std::vector<std::string> choices = argument["choices"].strings();
  if (choices.empty()) {
    return value;
  }
  const auto choice = std::ranges::find_if(choices, [&](std::string_view each) {
    return text::equals_ignoring_case(each, value.view());
  });
  require_argument(choice != choices.end(), argument, "one of " + text::join(choices, ", "));
  return *choice;
}

// To JSON Schema, 5.0 is an integer too.
Json checked_integer(const Json& argument, const Json& value) {
  if (value.is_integer()) {
    return value;
  }
  const double number = value.number();
  require_argument(value.is_number() && std::trunc(number) == number && std::abs(number) < 0x1p63,
                   argument, "an integer");
  return static_cast<int64_t>(number);
}

Json checked_value(const Json& argument, const Json& value) {
  const std::string type = argument["type"].string();
  if (type == "integer") {
    return checked_integer(argument, value);
  }
  if (type == "flag") {
    require_argument(value.is_boolean(), argument, "true or false");
    return value;
  }
  if (type != "list") {
    return checked_string(argument, value, "a string");
  }
  require_argument(value.is_array(), argument, "an array of strings");
  Json items = Json::array();
  for (const Json& item : value.items()) {
    items.push(checked_string(argument, item, "an array of strings"));
  }
  return items;
}

} // namespace

Json input_schema(const Json& declared) {
  Json properties = Json::object();
  Json required = Json::array();
  for (const Json& argument : declared.items()) {
    properties.set(argument["name"].view(), schema_of(argument));
    if (argument["required"].boolean()) {
      required.push(argument["name"]);
    }
  }
  Json schema = Json::object({{"type", "object"}, {"properties", properties}});
  return required.empty() ? schema : schema.set("required", required);
}

Json checked_arguments(const Json& declared, const Json& given) {
  Json checked = Json::object();
  for (const Json& argument : declared.items()) {
    // Some models send null for what they leave out.
    const Json sent = given[argument["name"].view()];
    const Json value = sent.is_null() ? argument["default"] : checked_value(argument, sent);
    require_argument(!value.is_null() || !argument["required"].boolean(), argument, "given");
    if (!value.is_null()) {
      checked.set(text::replace_all(argument["name"].view(), "-", "_"), value);
    }
  }
  return checked;
}

} // namespace wolf::mcp
