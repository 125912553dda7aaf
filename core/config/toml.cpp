#include "config/toml.hpp"

#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"

#include <toml++/toml.h>

#include <sstream>

namespace wolf {
namespace {

Json to_json(const toml::node& node) {
  return node.visit([]<class Node>(const Node& value) {
    if constexpr (toml::is_table<Node>) {
      Json object = Json::object();
      for (const auto& [key, member] : value) {
        object.set(key.str(), to_json(member));
      }
      return object;
    } else if constexpr (toml::is_array<Node>) {
      Json array = Json::array();
      for (const toml::node& item : value) {
        array.push(to_json(item));
      }
      return array;
    } else if constexpr (toml::is_string<Node> || toml::is_number<Node> || toml::is_boolean<Node>) {
      return Json(value.get());
    } else {
      std::ostringstream written;
      written << value;
      return Json(written.str());
    }
  });
}

// A new config.toml is nearly all comments, which toml++ reads at 150 instructions a byte. Outside
// multi-line strings, a line that starts with # can be nothing else. A lone CR may hide more lines,
// and is left for toml++ to refuse.
std::string without_comment_lines(std::string_view source) {
  if (text::contains(source, R"(""")") || text::contains(source, "'''")) {
    return std::string(source);
  }
  std::string rest;
  for (const std::string_view line : text::lines(source)) {
    rest.append(line.starts_with('#') && !text::contains(line, "\r") ? "" : line).append("\n");
  }
  return rest;
}

} // namespace

Json parse_toml(std::string_view text) {
  try {
    return to_json(toml::parse(without_comment_lines(text)));
  } catch (const toml::parse_error& error) {
    throw Error(text::format("line {}: not valid TOML ({})", error.source().begin.line,
                             error.description()));
  }
}

} // namespace wolf
