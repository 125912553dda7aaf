#include "modules/index/syntax/language.hpp"

#include "modules/index/syntax/imports.hpp"
#include "modules/index/syntax/nodes.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <optional>
#include <unordered_set>

namespace wolf::syntax {
namespace {

// A node whose children are being visited.
struct Frame {
  TSNode node{};
  bool is_inner = false; // Inside a function or a call, where constants and variables do not count.
  std::string container{};
  std::string owner{}; // The container of inner symbols, if the node defines one and is no scope.
  bool in_type = false;
  std::optional<TSNode> wrapper{};  // Lends its range to the definition inside it.
  std::optional<Position> prefix{}; // Where the attributes before the next child start.
};

// Descending, so that the next one is at the back.
std::vector<size_t> offsets_of(const Words& words, std::string_view source) {
  std::vector<size_t> offsets;
  for (const std::string& word : words) {
    for (size_t at = text::find(source, word); at != std::string_view::npos;
         at = text::find(source, word, at + word.size())) {
      offsets.push_back(at);
    }
  }
  std::ranges::sort(offsets, std::greater<>());
  return offsets;
}

// Whether one of the offsets lies in the node. Forgets those before it.
bool holds(std::vector<size_t>& offsets, TSNode node) {
  while (!offsets.empty() && offsets.back() < ts_node_start_byte(node)) {
    offsets.pop_back();
  }
  return !offsets.empty() && offsets.back() < ts_node_end_byte(node);
}

bool is_upper_case(std::string_view name) {
  return std::ranges::any_of(name, text::is_upper) && std::ranges::none_of(name, text::is_lower);
}

bool holds_a_value(std::string_view kind) { return kind == "const" || kind == "var"; }

// A namespace may be declared as a::b or a\b.
std::string dotted(std::string_view name) {
  return text::replace_all(text::replace_all(name, "::", "."), "\\", ".");
}

// `resource "a" "b"` and `resource."a".b` are both b in resource.a.
Name as_one_name(const std::vector<Name>& parts) {
  std::string whole;
  for (const Name& part : parts) {
    whole = nested(whole, nested(part.container, part.name));
  }
  std::erase_if(whole, [](char c) { return c == '"' || c == '`'; });
  const size_t dot = whole.rfind('.');
  return {whole.substr(0, dot == text::npos ? 0 : dot), whole.substr(dot + 1)};
}

class Walk {
public:
  Walk(const Grammar& grammar, std::string_view source, TSNode root)
      : grammar_(grammar), nodes_(grammar.description(), source, root), root_(root),
        import_offsets_(offsets_of(grammar.description().import_words, source)),
        inner_offsets_(offsets_of(grammar.description().inner_words, source)) {}

  Outline run() {
    Cursor cursor(root_);
    frames_.emplace_back().node = root_;
    for (bool more = cursor.down(); more;) {
      if (std::optional<Frame> inner = visit(cursor.node()); inner && cursor.down()) {
        frames_.push_back(std::move(*inner));
        continue;
      }
      while (more && !cursor.next()) {
        frames_.pop_back();
        more = cursor.up() && !frames_.empty();
      }
    }
    return std::move(outline_);
  }

private:
  // The frame for the node's children; none to skip them.
  std::optional<Frame> visit(TSNode node) {
    if (!ts_node_is_named(node) || is_comment(node)) {
      return std::nullopt;
    }
    const Role& role = grammar_.role_of(node);
    if (add_imports(role, node)) {
      frames_.back().prefix.reset();
      return std::nullopt;
    }
    Frame& frame = frames_.back();
    if (role.prefix) {
      frame.prefix = frame.prefix.value_or(start_of(node));
      return holds(import_offsets_, node) ? std::optional(Frame{node, true}) : std::nullopt;
    }
    const bool may_hold_inner = holds(inner_offsets_, node);
    const Defined defined = !frame.is_inner || may_hold_inner ? define(role, node) : Defined();
    frame.prefix.reset();
    const bool is_scope = defined.scope != Scope::none;
    const bool stays_outer =
        !frame.is_inner && (role.enter || is_scope || holds(body_offsets_, node));
    if (!stays_outer && !may_hold_inner && !holds(import_offsets_, node)) {
      return std::nullopt;
    }
    if (defined.scope == Scope::file) {
      frame.container = defined.name;
    }
    Frame next{node, !stays_outer, frame.container};
    if (defined.scope != Scope::file && !defined.name.empty()) {
      (is_scope || !stays_outer ? next.container : next.owner) =
          nested(frame.container, defined.name);
    } else if (!stays_outer && !frame.owner.empty()) {
      next.container = frame.owner;
    }
    next.in_type =
        is_scope ? defined.scope == Scope::type : frame.in_type && (stays_outer || role.enter);
    if (role.wrapper && !nodes_.is_group(node)) {
      next.wrapper = frame.wrapper.value_or(node);
    }
    return next;
  }

  struct Defined {
    std::string name; // Qualified; the last, if there are several.
    Scope scope = Scope::none;
  };

  Defined define(const Role& role, TSNode node) {
    for (const DefineRule* rule : role.definitions) {
      if (nodes_.matches(rule->match, node, frames_.back().node)) {
        if (!frames_.back().is_inner) {
          add_bodies(*rule, node);
        }
        return {define(*rule, node), rule->scope};
      }
    }
    return {};
  }

  // They lie before those that are still to come.
  void add_bodies(const DefineRule& rule, TSNode node) {
    const auto known = std::ssize(body_offsets_);
    for (const Selector& selector : rule.bodies) {
      for (const TSNode body : nodes_.select(node, selector)) {
        body_offsets_.push_back(ts_node_start_byte(body));
      }
    }
    std::sort(body_offsets_.begin() + known, body_offsets_.end(), std::greater<>());
  }

  // Adds the symbols that the node defines, and gives the qualified name of the last.
  std::string define(const DefineRule& rule, TSNode node) {
    const bool is_inner = frames_.back().is_inner;
    const bool is_local = is_inner && holds_a_value(rule.kind);
    if (is_local && rule.scope == Scope::none) {
      return "";
    }
    std::vector<Name> names = rule.called.empty() ? nodes_.names_in(node, rule.name)
                                                  : std::vector<Name>{{"", rule.called}};
    names.resize(rule.first ? std::min<size_t>(names.size(), 1) : names.size());
    if (rule.dotted) {
      names = {as_one_name(names)};
    }
    std::erase_if(names, [&](const Name& each) {
      return each.name.empty() || (each.name == "_" && holds_a_value(rule.kind)) ||
             (rule.upper_case && rule.kind != "var" && !is_upper_case(each.name)) ||
             (is_inner && (each.container + each.name).find_first_of("([") != text::npos);
    });
    if (names.empty()) {
      return "";
    }
    if (!rule.container.empty()) {
      for (const TSNode container : nodes_.select(node, rule.container)) {
        names.front().container = nodes_.name_in(container).name;
      }
    }
    if (!rule.kind.empty() && !is_local) {
      add_symbols(rule, names, node);
    }
    return nested(names.back().container, dotted(names.back().name));
  }

  void add_symbols(const DefineRule& rule, const std::vector<Name>& names, TSNode node) {
    const Frame& frame = frames_.back();
    const TSNode whole = frame.wrapper.value_or(node);
    const Position start = frame.prefix.value_or(start_of(whole));
    const Position end = nodes_.end_of(whole);
    for (const Name& name : names) {
      Symbol symbol{.name = name.name,
                    .container = nested(frame.container, name.container),
                    .kind = rule.kind,
                    .start_line = start.line,
                    .end_line = end.line,
                    .start_byte = start.byte,
                    .end_byte = end.byte,
                    .is_inner = frame.is_inner || rule.inner,
                    .is_signature = rule.signature,
                    .bases = bases_of(rule, node)};
      if (rule.kind == "fn" && (frame.in_type || !name.container.empty())) {
        symbol.kind = "method";
      } else if (rule.kind == "var" && rule.upper_case && is_upper_case(name.name)) {
        symbol.kind = "const";
      }
      if (!repeats_last(symbol) && (symbol.kind != "var" || is_new_variable(symbol))) {
        outline_.symbols.push_back(std::move(symbol));
      }
    }
  }

  Words bases_of(const DefineRule& rule, TSNode node) {
    Words bases;
    for (const Selector& selector : rule.bases) {
      for (const TSNode base : nodes_.select(node, selector)) {
        bases.push_back(nodes_.type_name(base));
      }
    }
    std::erase(bases, "");
    return bases;
  }

  // Not a field, nor a later assignment, nor what may be a local of a function that did not parse.
  bool is_new_variable(const Symbol& symbol) {
    const Frame& frame = frames_.back();
    return !frame.in_type && !ts_node_is_error(frame.node) &&
           variables_.insert(nested(symbol.container, symbol.name)).second;
  }

  // As in `typedef struct x {} x;` and `const f = memo(function f() {})`.
  bool repeats_last(const Symbol& symbol) const {
    if (outline_.symbols.empty()) {
      return false;
    }
    const Symbol& last = outline_.symbols.back();
    return last.name == symbol.name && last.end_byte >= symbol.end_byte &&
           ((last.kind == "type" && symbol.kind == "class") ||
            (symbol.is_inner && symbol.kind == "fn" && last.start_line == symbol.start_line));
  }

  bool add_imports(const Role& role, TSNode node) {
    const auto rule = std::ranges::find_if(role.imports, [&](const ImportRule* each) {
      return nodes_.matches(each->match, node, frames_.back().node);
    });
    if (rule == role.imports.end()) {
      return false;
    }
    std::vector<Import> found = imports_of(nodes_, **rule, node);
    std::ranges::move(found, std::back_inserter(outline_.imports));
    return !found.empty();
  }

  const Grammar& grammar_;
  Nodes nodes_;
  TSNode root_;
  std::vector<size_t> import_offsets_;
  std::vector<size_t> inner_offsets_;
  std::vector<size_t> body_offsets_;
  std::unordered_set<std::string> variables_;
  std::vector<Frame> frames_;
  Outline outline_;
};

} // namespace

Outline outline_of_code(const Grammar& grammar, const Tree& tree, std::string_view source) {
  const TSNode root = ts_tree_root_node(tree.get());
  Outline outline = Walk(grammar, source, root).run();
  if (ts_node_has_error(root)) {
    outline.problem = text::format(
        "syntax errors (or syntax unknown to the grammar) from line {}; symbols may be missing",
        first_error_line(root));
  }
  return outline;
}

} // namespace wolf::syntax
