#include "engine/json/json_api.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <boost/json/parser.hpp>
#include <boost/json/serialize.hpp>
#include <openwolf/boundary.hpp>

#include <algorithm>
#include <cmath>

namespace wolf {
namespace {

namespace json = boost::json;

constexpr size_t max_depth = 256;

bool is_surrogate_escape(std::string_view text, std::string_view second_digits) {
  return text.size() >= 6 && text::starts_with_ignoring_case(text, "\\ud") &&
         second_digits.find(text::lower(text[3])) != std::string_view::npos;
}

// JavaScript writes half a surrogate pair when it cuts a string inside an emoji. That is valid
// JSON, but Boost.JSON 1.81 refuses it.
std::string without_lone_surrogates(std::string_view source) {
  std::string mended(source);
  for (size_t at = 0; (at = source.find('\\', at)) != std::string_view::npos; at += 2) {
    const std::string_view rest = source.substr(at);
    if (is_surrogate_escape(rest, "89ab") && is_surrogate_escape(rest.substr(6), "cdef")) {
      at += 6;
    } else if (is_surrogate_escape(rest, "89abcdef")) {
      mended.replace(at + 2, 4, "fffd");
    }
  }
  return mended;
}

void print_string(std::string& out, json::string_view value) {
  out += json::serialize(json::string_view(text::valid_utf8(value)));
}

void print_value(std::string& out, const json::value& value, bool indented, size_t depth) {
  const auto break_line = [&](size_t level) {
    if (indented) {
      out.append("\n").append(2 * level, ' ');
    }
  };
  if (const json::object* object = value.if_object(); object != nullptr && !object->empty()) {
    for (const json::key_value_pair& member : *object) {
      out += &member == object->begin() ? '{' : ',';
      break_line(depth + 1);
      print_string(out, member.key());
      out += indented ? ": " : ":";
      print_value(out, member.value(), indented, depth + 1);
    }
    break_line(depth);
    out += '}';
  } else if (const json::array* array = value.if_array(); array != nullptr && !array->empty()) {
    for (const json::value& item : *array) {
      out += &item == array->begin() ? '[' : ',';
      break_line(depth + 1);
      print_value(out, item, indented, depth + 1);
    }
    break_line(depth);
    out += ']';
  } else if (value.is_string()) {
    print_string(out, value.get_string());
  } else if (value.is_double()) {
    // Boost.JSON would write 1.5 as 1.5E0.
    out += std::isfinite(value.get_double()) ? text::format("{}", value.get_double()) : "null";
  } else {
    out += json::serialize(value);
  }
}

json::value parse_json(std::string_view source) {
  source = text::without_bom(source);
  json::parse_options options;
  options.max_depth = max_depth;
  options.allow_invalid_utf8 = true;
  json::parser parser({}, options);
  json::error_code error;
  size_t read = parser.write(source, error);
  if (error) {
    parser.reset();
    read = parser.write(without_lone_surrogates(source), error);
  }
  if (error) {
    throw Error(text::format("line {}: not valid JSON ({})",
                             std::ranges::count(source.substr(0, read), '\n') + 1,
                             error.message()));
  }
  return parser.release();
}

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
    .print =
        [](const wolf_json* node, bool indented, const wolf_sink* sink) {
          std::string printed;
          print_value(printed, in(node), indented, 0);
          abi::write(sink, printed);
        },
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
