#include "engine/json/json_text.hpp"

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

} // namespace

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

std::string print_json(const json::value& value, bool indented) {
  std::string out;
  print_value(out, value, indented, 0);
  return out;
}

} // namespace wolf
