#include "modules/index/syntax/description.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::syntax {
namespace {

Words alternatives(std::string_view list) {
  const std::vector<std::string_view> parts = text::split(list, '|');
  return {parts.begin(), parts.end()};
}

Selector parse_selector(std::string_view path) {
  Selector selector;
  if (path.empty() || path == ".") {
    return selector;
  }
  for (std::string_view part : text::split(path, '/')) {
    Step& step = selector.emplace_back();
    if (const size_t equals = part.find('='); equals != std::string_view::npos) {
      step.texts = alternatives(part.substr(equals + 1));
      part = part.substr(0, equals);
    }
    if (const size_t colon = part.find(':'); colon != std::string_view::npos) {
      step.types = alternatives(part.substr(colon + 1));
      part = part.substr(0, colon);
    }
    step.field = part == "*" ? "" : part;
  }
  return selector;
}

// Reads a table's keys by type, and remembers which were asked for.
class Table {
public:
  explicit Table(Json table) : table_(std::move(table)) {}

  std::string word(std::string_view key, std::string_view fallback = "") {
    const Json value = take(key, &Json::is_string, "a string");
    return value.is_null() ? std::string(fallback) : value.string();
  }

  bool flag(std::string_view key) {
    return take(key, &Json::is_boolean, "true or false").boolean();
  }

  // One string stands for a list of one.
  Words words(std::string_view key) {
    if (table_[key].is_string()) {
      return {word(key)};
    }
    Words list = take(key, &Json::is_array, "a list of strings").strings();
    if (is_among(list, "")) {
      throw Error(text::format("`{}` must hold only strings that are not empty", key));
    }
    return list;
  }

  Selector selector(std::string_view key, std::string_view fallback = "") {
    return parse_selector(word(key, fallback));
  }

  std::vector<Selector> selectors(std::string_view key) {
    std::vector<Selector> list;
    for (const std::string& path : words(key)) {
      list.push_back(parse_selector(path));
    }
    return list;
  }

  std::map<std::string, Selector, std::less<>> selectors_by_type(std::string_view key) {
    std::map<std::string, Selector, std::less<>> map;
    for (const auto& [type, path] : take(key, &Json::is_object, "a table").members()) {
      map[type] = parse_selector(path.view());
      if (map[type].empty()) {
        throw Error(text::format("`{}.{}` must select a child", key, type));
      }
    }
    return map;
  }

  std::vector<Json> tables(std::string_view key) {
    return take(key, &Json::is_array, "a list of tables").items();
  }

  void refuse_other_keys() const {
    for (const auto& [key, value] : table_.members()) {
      if (std::ranges::find(known_, key) == known_.end()) {
        throw Error(text::format("unknown key `{}` (known: {})", key, text::join(known_, ", ")));
      }
    }
  }

private:
  Json take(std::string_view key, bool (Json::*has_type)() const, std::string_view type) {
    known_.push_back(key);
    Json value = table_[key];
    if (!value.is_null() && !(value.*has_type)()) {
      throw Error(text::format("`{}` must be {}", key, type));
    }
    return value;
  }

  Json table_;
  std::vector<std::string_view> known_;
};

Match read_match(Table& table) {
  Match match{table.words("node"), table.selectors("when"), table.selectors("unless"),
              table.words("keyword"), table.words("parent")};
  if (match.nodes.empty()) {
    throw Error("each `define` and `import` needs `node`");
  }
  return match;
}

Scope scope_named(const std::string& name) {
  const Words names{"", "class", "namespace", "file"}; // In the order of Scope.
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw Error(text::format("`scope` must be class, namespace or file, not `{}`", name));
  }
  return static_cast<Scope>(found - names.begin());
}

DefineRule read_definition(Table table) {
  DefineRule rule{
      read_match(table),        table.word("kind"),          table.selector("name", "name"),
      table.word("called"),     table.selector("container"), scope_named(table.word("scope")),
      table.flag("upper_case"), table.selectors("bodies"),   table.selectors("bases"),
      table.flag("signature"),  table.flag("inner"),         table.flag("first"),
      table.flag("dotted")};
  table.refuse_other_keys();
  if (!is_among({"", "fn", "method", "class", "type", "const", "var", "section"}, rule.kind)) {
    throw Error(text::format(
        "`kind` must be fn, method, class, type, const, var or section, not `{}`", rule.kind));
  }
  return rule;
}

ImportRule read_import(Table table) {
  ImportRule rule{read_match(table),    table.selector("target"), table.selector("names"),
                  table.word("prefix"), table.flag("lists"),      table.flag("first")};
  table.refuse_other_keys();
  return rule;
}

Words extensions(Words written) {
  for (std::string& extension : written) {
    extension = text::lower(extension.substr(extension.starts_with('.') ? 1 : 0));
  }
  return written;
}

} // namespace

bool is_among(const Words& words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

Description read_description(const std::string& name, const Json& table) {
  Table keys(table);
  Description description;
  description.extensions = extensions(keys.words("extensions"));
  description.file_names = keys.words("file_names");
  description.shared_extensions = extensions(keys.words("shared_extensions"));
  description.line_starts = keys.words("line_starts");
  description.headings = keys.flag("headings");
  for (const std::string& repair : keys.words("repairs")) {
    description.repairs.push_back(repair_named(repair));
  }
  description.grammar = keys.word("grammar", name);
  description.function = keys.word("function", "tree_sitter_" + description.grammar);
  description.enter = keys.words("enter");
  description.wrappers = keys.words("wrappers");
  description.prefixes = keys.words("prefixes");
  description.import_words = keys.words("import_words");
  description.inner_words = keys.words("inner_words");
  description.ignored_containers = keys.words("ignored_containers");
  description.unwrap = keys.selectors_by_type("unwrap");
  description.qualifiers = keys.selectors_by_type("qualifiers");
  description.patterns = keys.selectors_by_type("patterns");
  for (const Json& rule : keys.tables("define")) {
    description.definitions.push_back(read_definition(Table(rule)));
  }
  for (const Json& rule : keys.tables("import")) {
    description.imports.push_back(read_import(Table(rule)));
  }
  keys.refuse_other_keys();
  if (description.extensions.empty() && description.file_names.empty()) {
    throw Error("it needs `extensions` or `file_names`");
  }
  return description;
}

} // namespace wolf::syntax
