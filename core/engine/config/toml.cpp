#include "engine/config/toml.hpp"

#include "engine/config/toml_library.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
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
      written << value.get();
      return Json(written.str());
    }
  });
}

// A new config.toml is nearly all comments, which toml++ reads at 150 instructions a byte, and
// refuses unless they are UTF-8. After a quote, a # may be part of a string.
std::string with_empty_comments(std::string_view source) {
  std::vector<std::string_view> lines = text::split(source, '\n');
  for (std::string_view& line : lines) {
    const size_t mark = line.find_first_of("#\"'");
    if (mark == text::npos) {
      continue;
    }
    if (line[mark] == '#') {
      line = line.find('\r') < line.size() - 1 || source.ends_with('\r') ? line
                                                                         : line.substr(0, mark + 1);
    } else if (text::contains(line, R"(""")") || text::contains(line, "'''")) {
      break;
    }
  }
  return text::join(lines, "\n");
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

toml::table table_in(std::string_view source) {
  const std::string code = with_empty_comments(source);
  require_shallow_keys(code);
  try {
    return toml::parse(code);
  } catch (const toml::parse_error& error) {
    throw Error(text::format("line {}: not valid TOML ({})", error.source().begin.line,
                             error.description()));
  }
}

// Turns toml++'s positions, which count lines and characters, into an outline.
class Outliner {
public:
  explicit Outliner(std::string_view source) : source_(source), bare_(source) {
    for (const std::string_view line : text::split(text::without_bom(source), '\n')) {
      lines_.push_back(static_cast<size_t>(line.data() - source.data()));
    }
    stops_.insert(lines_.begin(), lines_.end());
  }

  TomlOutline outline() && {
    visit_members(table_in(source_), {}, false);
    outline_.sections.push_back({{}, lines_.front(), source_.size()});
    for (const auto& [begin, section] : headers_) {
      outline_.sections.back().end = begin;
      outline_.sections.push_back(section);
      blank(begin, section.body);
    }
    std::ranges::sort(outline_.entries, {}, &TomlOutline::Entry::end);
    // toml++ places a part of a dotted key only where it first meets it.
    for (TomlOutline::Entry& entry : outline_.entries) {
      entry.begin = source_.find_first_not_of(" \t,", *std::prev(stops_.upper_bound(entry.value)));
      blank(entry.begin, entry.value);
    }
    for (size_t at = bare_.find('#'); at != text::npos;) {
      const size_t end = source_.find_first_of("\r\n", at);
      outline_.comments.push_back(source_.substr(at, end - at));
      at = bare_.find('#', end);
    }
    return std::move(outline_);
  }

private:
  size_t offset_of(const toml::source_position& position) const {
    size_t at = lines_.at(position.line - 1);
    for (size_t column = 1; column < position.column && at < source_.size(); ++column) {
      text::next_character(source_, at);
    }
    return at;
  }

  void blank(size_t begin, size_t end) { bare_.replace(begin, end - begin, end - begin, ' '); }

  void visit_members(const toml::table& table, TomlOutline::Path path, bool is_inline) {
    path.emplace_back();
    for (const auto& [key, member] : table) {
      path.back() = key.str();
      if (const auto value = visit(member, path, is_inline)) {
        outline_.entries.push_back({path, is_inline, 0, value->first, value->second});
      }
    }
  }

  // The bytes of a value; none for what a header or a dotted key made.
  std::optional<std::pair<size_t, size_t>> visit(const toml::node& node, TomlOutline::Path path,
                                                 bool is_inline) {
    const size_t begin = offset_of(node.source().begin);
    const size_t end = offset_of(node.source().end);
    if (const toml::table* table = node.as_table()) {
      if (source_[begin] == '[') {
        headers_[begin] = {path, end, source_.size()}; // The innermost table comes last.
      }
      visit_members(*table, path, is_inline || table->is_inline());
      if (source_[begin] != '{') {
        return std::nullopt;
      }
      stops_.insert(begin + 1);
    } else if (const toml::array* array = node.as_array()) {
      const bool has_headers =
          array->is_array_of_tables() && !array->front().as_table()->is_inline();
      path.resize(has_headers ? path.size() : 0);
      path.emplace_back(); // No name leads into an array.
      for (const toml::node& item : *array) {
        visit(item, path, is_inline);
      }
      if (has_headers) {
        return std::nullopt;
      }
    } else {
      blank(begin, end);
    }
    stops_.insert(end);
    return std::pair(begin, end);
  }

  std::string_view source_;
  std::string bare_; // Without headers, keys and values, so that a # starts a comment.
  std::vector<size_t> lines_;
  std::set<size_t> stops_; // Where a key may follow.
  std::map<size_t, TomlOutline::Section> headers_;
  TomlOutline outline_;
};

} // namespace

Json parse_toml(std::string_view text) { return to_json(table_in(text)); }

TomlOutline outline_toml(std::string_view source) { return Outliner(source).outline(); }

} // namespace wolf
