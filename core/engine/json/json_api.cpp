#include "engine/json/json_api.hpp"

#include "engine/json/json_text.hpp"

namespace wolf {
namespace {

namespace json = boost::json;

const json::value& in(const wolf_json* node) {
  static const json::value null;
  return node != nullptr ? *reinterpret_cast<const json::value*>(node) : null;
}
json::value& out(wolf_json* node) { return *reinterpret_cast<json::value*>(node); }
const wolf_json* handle(const json::value* value) {
  return reinterpret_cast<const wolf_json*>(value);
}
wolf_json* handle(json::value* value) { return reinterpret_cast<wolf_json*>(value); }

uint32_t type(const wolf_json* node) {
  switch (in(node).kind()) {
  case json::kind::bool_:
    return WOLF_JSON_BOOLEAN;
  case json::kind::int64:
    return WOLF_JSON_INTEGER;
  case json::kind::uint64:
  case json::kind::double_:
    return WOLF_JSON_NUMBER;
  case json::kind::string:
    return WOLF_JSON_STRING;
  case json::kind::array:
    return WOLF_JSON_ARRAY;
  case json::kind::object:
    return WOLF_JSON_OBJECT;
  default:
    return WOLF_JSON_NULL;
  }
}

template <class Number> Number as_number(const wolf_json* node) {
  json::error_code error;
  const auto number = in(node).to_number<Number>(error);
  return error ? 0 : number;
}

size_t size(const wolf_json* node) {
  const json::value& value = in(node);
  return value.is_array()    ? value.get_array().size()
         : value.is_object() ? value.get_object().size()
                             : 0;
}

const wolf_json* item(const wolf_json* node, size_t index) {
  if (index >= size(node)) {
    return nullptr;
  }
  const json::value& value = in(node);
  return handle(value.is_array() ? &value.get_array()[index]
                                 : &value.get_object().begin()[index].value());
}

constexpr wolf_json_api api{
    .struct_size = sizeof(wolf_json_api),
    .create = [] { return handle(new json::value()); },
    .destroy = [](wolf_json* node) { delete reinterpret_cast<json::value*>(node); },
    .parse =
        [](wolf_json* into, wolf_str text, const wolf_sink* error) {
          return abi::guarded(error, [&] { out(into) = parse_json(abi::view(text)); });
        },
    .print = [](const wolf_json* node, bool indented,
                const wolf_sink* sink) { abi::write(sink, print_json(in(node), indented)); },
    .type = type,
    .equal = [](const wolf_json* left, const wolf_json* right) { return in(left) == in(right); },
    .boolean = [](const wolf_json* node) { return in(node).is_bool() && in(node).get_bool(); },
    .integer = as_number<int64_t>,
    .number = as_number<double>,
    .string =
        [](const wolf_json* node) {
          const json::string* string = in(node).if_string();
          return string != nullptr ? wolf_str{string->data(), string->size()} : wolf_str{};
        },
    .member =
        [](const wolf_json* node, wolf_str key) {
          const json::object* object = in(node).if_object();
          return handle(object != nullptr ? object->if_contains(abi::view(key)) : nullptr);
        },
    .size = size,
    .item = item,
    .key =
        [](const wolf_json* node, size_t index) {
          return in(node).is_object() && index < size(node)
                     ? abi::str(in(node).get_object().begin()[index].key())
                     : wolf_str{};
        },
    .set_boolean = [](wolf_json* into, bool value) { out(into) = value; },
    .set_integer = [](wolf_json* into, int64_t value) { out(into) = value; },
    .set_number = [](wolf_json* into, double value) { out(into) = value; },
    .set_string = [](wolf_json* into,
                     wolf_str value) { out(into) = json::string_view(abi::view(value)); },
    .set_array = [](wolf_json* into) { out(into).emplace_array(); },
    .set_object = [](wolf_json* into) { out(into).emplace_object(); },
    .copy = [](wolf_json* into, const wolf_json* from) { out(into) = in(from); },
    .swap = [](wolf_json* left, wolf_json* right) { out(left).swap(out(right)); },
    .put =
        [](wolf_json* node, wolf_str key) {
          json::value& value = out(node);
          // Boost hands even an empty key to memcpy, which must not get a null pointer.
          const std::string_view name = key.size == 0 ? "" : abi::view(key);
          return handle(&(value.is_object() ? value.get_object() : value.emplace_object())[name]);
        },
    .push =
        [](wolf_json* node) {
          json::value& value = out(node);
          return handle(&(value.is_array() ? value.get_array() : value.emplace_array())
                             .emplace_back(nullptr));
        },
    .erase =
        [](wolf_json* node, wolf_str key) {
          if (json::object* object = out(node).if_object()) {
            object->stable_erase(json::string_view(abi::view(key)));
          }
        },
};

} // namespace

const wolf_json_api* start_json() { return abi::json = &api; }

} // namespace wolf
