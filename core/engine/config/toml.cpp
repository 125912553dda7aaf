#include "engine/config/toml.hpp"

#include "engine/config/toml_library.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <optional>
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

struct Code {
  std::string text;
  bool has_values = false; // Or anything else that toml++ must see.
};

// A new config.toml is nearly all comments, which toml++ reads at 150 instructions a byte. None if
// they cannot be told for sure: within a multi-line string, # starts no comment.
std::optional<Code> without_comments(std::string_view source) {
  if (source.ends_with('\r')) {
    return std::nullopt;
  }
  Code code;
  std::vector<std::string_view> headings;
  for (const std::string_view line : text::lines(source)) {
    const std::string_view start = text::trim_end(line.substr(0, line.find('#')));
    const bool is_heading = start.size() > 2 && start.starts_with('[') && start.ends_with(']') &&
                            std::ranges::all_of(start.substr(1, start.size() - 2), text::is_word);
    if ((start.empty() || is_heading) && line.find('\r') == line.npos) {
      code.text.append(start).push_back('\n');
      if (is_heading) {
        headings.push_back(start);
      }
    } else if (text::contains(line, R"(""")") || text::contains(line, "'''") ||
               line.ends_with('\r')) {
      return std::nullopt;
    } else {
      code.text.append(line).push_back('\n');
      code.has_values = true;
    }
  }
  std::ranges::sort(headings);
  code.has_values |= std::ranges::adjacent_find(headings) != headings.end();
  return code;
}

// Each dot of a key is a level of recursion in toml++, which limits only the nesting of values.
void require_shallow_keys(std::string_view source) {
  constexpr size_t most_dots = 1000;
  size_t line = 1;
  size_t dots = 0;
  for (const char c : source) {
    line += c == '\n' ? 1 : 0;
    dots = c == '\n' ? 0 : dots + (c == '.' ? 1 : 0);
    if (dots > most_dots) {
      throw Error(
          text::format("line {}: more than {} dots on one line; split it", line, most_dots));
    }
  }
}

Json parsed(std::string_view source, const std::optional<Code>& code) {
  const std::string_view text = code ? std::string_view(code->text) : source;
  require_shallow_keys(text);
  try {
    return to_json(toml::parse(text));
  } catch (const toml::parse_error& error) {
    if (code) {
      return parsed(source, std::nullopt); // For the first fault as it stands in the file.
    }
    throw Error(text::format("line {}: not valid TOML ({})", error.source().begin.line,
                             error.description()));
  }
}

} // namespace

Json parse_toml(std::string_view text) { return parsed(text, without_comments(text)); }

Json parse_toml_values(std::string_view text) {
  const std::optional<Code> code = without_comments(text);
  return code && !code->has_values ? Json() : parsed(text, code);
}

} // namespace wolf
