#include "modules/index/syntax/language.hpp"

#include "modules/index/syntax/imports.hpp"
#include "modules/index/syntax/nodes.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <optional>

namespace wolf::syntax {
namespace {

// A node whose children are being visited.
struct Frame {
  TSNode node{};
  bool defines = true; // False inside a function, where only imports count.
  std::string container;
  bool in_type = false;
  std::optional<TSNode> wrapper;  // Lends its range to the definition inside it.
  std::optional<Position> prefix; // Where the attributes before the next child start.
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

// A namespace may be declared as a::b or a\b.
std::string dotted(std::string_view name) {
  return text::replace_all(text::replace_all(name, "::", "."), "\\", ".");
}

class Walk {
public:
  Walk(const Grammar& grammar, std::string_view source, TSNode root)
      : grammar_(grammar), nodes_(grammar.description(), source, root), root_(root),
        import_offsets_(offsets_of(grammar.description().import_words, source)) {}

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
    std::optional<Frame> inner = frames_.back().defines ? visit_outer(role, node) : std::nullopt;
    if (!inner && holds(import_offsets_, node)) {
      inner = Frame{node, false, "", false, {}, {}};
    }
    return inner;
  }

  // For a node outside all functions.
  std::optional<Frame> visit_outer(const Role& role, TSNode node) {
    Frame& frame = frames_.back();
    if (role.prefix) {
      frame.prefix = frame.prefix.value_or(start_of(node));
      return std::nullopt;
    }
    Frame inner{node, true, frame.container, frame.in_type, {}, {}};
    if (role.wrapper && !nodes_.is_group(node)) {
      inner.wrapper = frame.wrapper.value_or(node);
    }
    Scope scope = Scope::none;
    for (const DefineRule* rule : role.definitions) {
      if (nodes_.matches(rule->match, node, frame.node)) {
        scope = rule->scope;
        add_bodies(*rule, node);
        const std::string name = define(*rule, node);
        if (scope == Scope::file) {
          frame.container = name;
        } else if (scope != Scope::none) {
          inner.container = nested(frame.container, name);
          inner.in_type = scope == Scope::type;
        }
        break;
      }
    }
    frame.prefix.reset();
    const bool enters = role.enter || scope != Scope::none || holds(body_offsets_, node);
    return enters ? std::optional(std::move(inner)) : std::nullopt;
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
    std::vector<Name> names;
    if (rule.called.empty()) {
      for (const TSNode name : nodes_.select(node, rule.name)) {
        names.push_back(nodes_.name_in(name));
      }
    } else {
      names.push_back({"", rule.called});
    }
    std::erase_if(names, [&](const Name& each) {
      return each.name.empty() || (each.name == "_" && rule.kind == "const") ||
             (rule.upper_case && !is_upper_case(each.name));
    });
    if (names.empty()) {
      return "";
    }
    if (!rule.container.empty()) {
      for (const TSNode container : nodes_.select(node, rule.container)) {
        names.front().container = nodes_.name_in(container).name;
      }
    }
    if (!rule.kind.empty()) {
      add_symbols(rule.kind, names, node);
    }
    return nested(names.back().container, dotted(names.back().name));
  }

  void add_symbols(const std::string& kind, const std::vector<Name>& names, TSNode node) {
    const Frame& frame = frames_.back();
    const TSNode whole = frame.wrapper.value_or(node);
    const Position start = frame.prefix.value_or(start_of(whole));
    const Position end = nodes_.end_of(whole);
    for (const Name& name : names) {
      const bool is_method = kind == "fn" && (frame.in_type || !name.container.empty());
      Symbol symbol{name.name,
                    nested(frame.container, name.container),
                    is_method ? "method" : kind,
                    start.line,
                    end.line,
                    start.byte,
                    end.byte};
      if (!repeats_last(symbol)) {
        outline_.symbols.push_back(std::move(symbol));
      }
    }
  }

  // As the struct does in `typedef struct x {} x;`.
  bool repeats_last(const Symbol& symbol) const {
    if (outline_.symbols.empty()) {
      return false;
    }
    const Symbol& last = outline_.symbols.back();
    return last.kind == "type" && symbol.kind == "class" && last.name == symbol.name &&
           last.end_byte >= symbol.end_byte;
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
  std::vector<size_t> body_offsets_;
  std::vector<Frame> frames_;
  Outline outline_;
};

} // namespace

Outline outline_of_code(const Grammar& grammar, std::string_view source) {
  const Tree tree = grammar.parse(source);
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
