// Turns the structs of this folder into JSON and back.
#pragma once

#include <openwolf/json.hpp>

#include <algorithm>
#include <concepts>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

// Ends a struct with the list of all its fields, in order. Their names are the keys in JSON.
//
// A field is a bool, a number, a string, a Json, another such struct, or an optional, a vector or a
// map by string of these. An empty optional is left out, and a missing key leaves a field's
// default.
#define WOLF_FIELDS(...)                                                                           \
  static constexpr std::string_view field_names = #__VA_ARGS__;                                    \
  auto fields() { return std::tie(__VA_ARGS__); }                                                  \
  auto fields() const { return std::tie(__VA_ARGS__); }

namespace wolf {

// A request, a reply or a record that holds no data.
struct Nothing {};

// An optional field that is written as null, where a command's --json promises the key.
template <class Value> struct OrNull : std::optional<Value> {
  using std::optional<Value>::optional;
  OrNull(std::optional<Value> value) : std::optional<Value>(std::move(value)) {}
};

namespace wire {

template <class Value> inline constexpr bool is_optional = false;
template <class Value> inline constexpr bool is_optional<std::optional<Value>> = true;

// Calls `visit(name, field)` for each field.
template <class Struct, class Visit> void for_each_field(Struct& value, Visit visit) {
  std::string_view names = Struct::field_names;
  const auto next_name = [&names] {
    const std::string_view name = names.substr(0, names.find(','));
    names.remove_prefix(std::min(names.size(), name.size() + 2));
    return name;
  };
  std::apply(
      [&](auto&... field) {
        static_assert(
            !requires {
              Struct{field..., {}};
            }, "WOLF_FIELDS must list every field");
        (visit(next_name(), field), ...);
      },
      value.fields());
}

} // namespace wire

template <class Value> Json to_wire(const Value& value) {
  if constexpr (std::convertible_to<Value, Json>) {
    return value;
  } else if constexpr (std::derived_from<Value, Nothing>) {
    return {};
  } else if constexpr (requires { Value::field_names; }) {
    Json object = Json::object();
    wire::for_each_field(value, [&]<class Field>(std::string_view name, const Field& field) {
      if (Json member = to_wire(field); !wire::is_optional<Field> || !member.is_null()) {
        object.set(name, std::move(member));
      }
    });
    return object;
  } else if constexpr (requires { value.has_value(); }) {
    return value ? to_wire(*value) : Json();
  } else if constexpr (requires { typename Value::mapped_type; }) {
    Json object = Json::object();
    for (const auto& [key, member] : value) {
      object.set(key, to_wire(member));
    }
    return object;
  } else {
    Json array = Json::array();
    for (const auto& item : value) {
      array.push(to_wire(item));
    }
    return array;
  }
}

// A value of the wrong type reads as zero or empty, as with Json: a third party may have sent it.
template <class Value> Value from_wire(const Json& json) {
  Value value{};
  if constexpr (std::same_as<Value, Json>) {
    value = json;
  } else if constexpr (std::same_as<Value, bool>) {
    value = json.boolean();
  } else if constexpr (std::integral<Value>) {
    value = static_cast<Value>(json.integer());
  } else if constexpr (std::floating_point<Value>) {
    value = json.number();
  } else if constexpr (std::derived_from<Value, std::string>) {
    value.assign(json.view());
  } else if constexpr (requires { Value::field_names; }) {
    wire::for_each_field(value, [&]<class Field>(std::string_view name, Field& field) {
      if (const Json member = json[name]; !member.is_null()) {
        field = from_wire<Field>(member);
      }
    });
  } else if constexpr (requires { value.has_value(); }) {
    if (!json.is_null()) {
      value.emplace(from_wire<typename Value::value_type>(json));
    }
  } else if constexpr (requires { typename Value::mapped_type; }) {
    for (const auto& [key, member] : json.members()) {
      value.emplace(key, from_wire<typename Value::mapped_type>(member));
    }
  } else if constexpr (!std::derived_from<Value, Nothing>) {
    for (const Json& item : json.items()) {
      value.push_back(from_wire<typename Value::value_type>(item));
    }
  }
  return value;
}

} // namespace wolf
