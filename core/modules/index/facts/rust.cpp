#include "modules/index/facts/readers.hpp"

#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::facts {
namespace {

class RustReader final : public Builder {
public:
  explicit RustReader(const Tree& tree) : Builder(Family::rust, tree) {}

private:
  Id read(Node node) override {
    switch (node.type()) {
    case "use_declaration"_node:
      return import(node["argument"], 0);
    case "mod_item"_node:
      return module(node);
    case "function_item"_node:
    case "function_signature_item"_node:
    case "closure_expression"_node:
      return function(node);
    case "struct_item"_node:
    case "union_item"_node:
    case "enum_item"_node:
    case "enum_variant"_node:
    case "trait_item"_node:
    case "impl_item"_node:
    case "type_item"_node:
    case "associated_type"_node:
      return named_type(node);
    case "macro_definition"_node:
      declare(Kind::function, node["name"], node);
      return 0;
    case "const_item"_node:
    case "static_item"_node:
    case "field_declaration"_node:
      declare(Kind::variable, node["name"], node, visit(node["type"]), typed);
      return visit(node["value"]);
    case "let_declaration"_node:
    case "let_condition"_node: {
      const Id value = visit(node["value"]);
      visit(node["alternative"]);
      return pattern(node["pattern"], node["type"] ? visit(node["type"]) : value);
    }
    case "block"_node:
    case "if_expression"_node:
    case "while_expression"_node: {
      const Scope block(*this);
      const Ids values = visit_each(node);
      return values.empty()
                 ? 0
                 : values[node.is("block") || values.size() == 1 ? values.size() - 1 : 1];
    }
    case "for_expression"_node: {
      const Id over = visit(node["value"]);
      const Scope block(*this);
      pattern(node["pattern"], applied(Op::each, over));
      return visit(node["body"]);
    }
    case "match_expression"_node:
      return match(node);
    case "lifetime"_node:
    case "label"_node:
      skip(node);
      return 0;
    case "attribute_item"_node:
      is_test_ = is_test_ || node.first().first().text().ends_with("test");
      return 0;
    case "inner_attribute_item"_node:
      return 0;
    default:
      return expression(node);
    }
  }

  Id expression(Node node) {
    switch (node.type()) {
    case "identifier"_node:
    case "scoped_identifier"_node:
      return path(node);
    case "self"_node:
      return applied(Op::self, around());
    case "field_expression"_node:
      return member(visit(node["value"]), node["field"]);
    case "call_expression"_node: {
      const Id callee = visit(node["function"]);
      return call(callee, visit_each(node["arguments"]));
    }
    case "generic_function"_node: {
      const Id callee = visit(node["function"]);
      return term(Op::with_types, callee, list(type_arguments(node)));
    }
    case "macro_invocation"_node:
      call(path(node["macro"]));
      tokens(node.last());
      return 0;
    case "struct_expression"_node:
      return literal(node);
    case "try_expression"_node:
      return applied(Op::index, visit(node.first()));
    case "await_expression"_node:
      return applied(Op::await, visit(node.first()));
    case "index_expression"_node: {
      const Ids values = visit_each(node);
      return values.empty()                       ? 0
             : node.last().is("range_expression") ? values[0]
                                                  : applied(Op::index, values[0]);
    }
    case "reference_expression"_node:
    case "parenthesized_expression"_node:
    case "unary_expression"_node:
    case "unsafe_block"_node:
    case "type_cast_expression"_node:
    case "reference_type"_node:
    case "pointer_type"_node:
    case "dynamic_type"_node:
    case "abstract_type"_node: {
      const Ids values = visit_each(node);
      return values.empty() ? 0 : values.back();
    }
    case "tuple_expression"_node:
    case "tuple_type"_node:
      return term(Op::tuple, list(visit_each(node)));
    default:
      return type_in(node);
    }
  }

  Id type_in(Node node) {
    switch (node.type()) {
    case "type_identifier"_node:
    case "scoped_type_identifier"_node:
      return type(path(node));
    case "generic_type"_node:
    case "generic_type_with_turbofish"_node: {
      const Id named = path(node["type"]);
      return type(named, type_arguments(node));
    }
    case "array_type"_node:
      visit(node["length"]);
      return builtin("Array", {visit(node["element"])});
    case "primitive_type"_node:
      return builtin(node.text());
    case "string_literal"_node:
      return builtin("str");
    case "trait_bounds"_node:
    case "bounded_type"_node: {
      Id all = 0;
      for (const Id each : visit_each(node)) {
        all = all == 0 ? each : (each == 0 ? all : term(Op::both, all, each));
      }
      return all;
    }
    case "type_binding"_node:
      skip(node["name"]);
      return visit(node["type"]);
    default:
      return visit_children(node);
    }
  }

  Ids type_arguments(Node node) {
    Ids types;
    for (const Node each : node["type_arguments"]) {
      if (const Id value = visit(each); !each.is("lifetime")) {
        types.push_back(value);
      }
    }
    return types;
  }

  Id around() const { return enclosing({Kind::extension, Kind::interface, Kind::shape}); }

  // `self`, `super` or `crate` at the start of a path.
  Id module_called(std::string_view text) {
    Id inside = enclosing({Kind::space, Kind::file});
    if (text == "crate" || (text == "super" && inside == whole_file)) {
      return term(Op::module, word(text));
    }
    return term(Op::declared, text == "self" ? inside : declared(inside).parent);
  }

  Id path(Node node, Id prefix = 0) {
    if (node["name"]) {
      return member(node["path"] ? path(node["path"], prefix) : prefix, node["name"]);
    }
    if (node.is("self") || node.is("super") || node.is("crate")) {
      return prefix != 0 ? prefix : module_called(node.text());
    }
    if (!node.is("identifier") && !node.is("type_identifier")) {
      return visit(node);
    }
    if (node.text() == "Self") {
      skip(node);
      return applied(Op::self, around());
    }
    return prefix != 0 ? member(prefix, node) : name(node);
  }

  Id import(Node node, Id prefix, Node last_name = {}) {
    if (node.is("scoped_use_list")) {
      const Node stem = node["path"];
      return import(node["list"], stem ? path(stem, prefix) : prefix,
                    stem["name"] ? stem["name"] : stem);
    }
    if (node.is("use_list")) {
      for (const Node each : node) {
        import(each, prefix, last_name);
      }
    } else if (node.is("use_wildcard")) {
      add_base(enclosing({Kind::space, Kind::file}),
               node.first() ? path(node.first(), prefix) : prefix);
    } else if (node.is("use_as_clause")) {
      declare(Kind::import, node["alias"], node, path(node["path"], prefix));
    } else {
      declare(Kind::import, node["name"] ? node["name"] : (node.is("self") ? last_name : node),
              node, path(node, prefix));
    }
    return 0;
  }

  Id module(Node node) {
    if (!node["body"]) {
      const Id file = term(Op::module, own_word("self::" + std::string(node["name"].text())));
      declare(Kind::import, node["name"], node, file);
      return 0;
    }
    const Scope inside(*this, declare(Kind::space, node["name"], node));
    return visit(node["body"]);
  }

  void type_parameters(Node node) {
    for (const Node each : node["type_parameters"]) {
      if (each.is("type_parameter")) {
        const Id id = declare(Kind::type_parameter, each["name"], each);
        set_type(id, visit(each["bounds"]));
      }
    }
    for (const Node each : node.find("where_clause")) {
      const Id id = declared_here(word(each["left"]));
      const Id bounds = visit(each["bounds"]);
      if (id != 0) {
        set_type(id, declared(id).type == 0 ? bounds : term(Op::both, declared(id).type, bounds));
      }
    }
  }

  Id named_type(Node node) {
    const bool is_impl = node.is("impl_item");
    Node named = is_impl ? node["type"] : node["name"];
    while (named["type"] || named["name"]) {
      named = named["type"] ? named["type"] : named["name"];
    }
    const Kind kind = is_impl                 ? Kind::extension
                      : node.is("trait_item") ? Kind::interface
                      : node.is("type_item") || node.is("associated_type") ? Kind::alias
                                                                           : Kind::shape;
    const Id id =
        declare(kind, word(named.text()), named, node, 0, node.is("enum_variant") ? shared : 0);
    skip(is_impl ? Node() : named);
    const Scope inside(*this, id);
    type_parameters(node);
    set_type(id, visit(node["type"]));
    declared(id).bases =
        is_impl ? applied(Op::list, visit(node["trait"])) : list(visit_each(node["bounds"]));
    const Node body = node["body"];
    size_t place = 0;
    for (const Node each : body) {
      const Id value = visit(each);
      if (each.is_in("type") && place < 10) { // The fields of a tuple are called 0, 1 and so on.
        declare(Kind::variable, word(std::string_view("0123456789").substr(place++, 1)), each, each,
                value, typed);
      }
    }
    return 0;
  }

  Id function(Node node) {
    const bool is_closure = node.is("closure_expression");
    const bool is_async = node.find("function_modifiers").has("async");
    const unsigned flags = (is_closure ? 0 : typed) | (node["body"] ? 0 : signature) |
                           (is_async ? async : 0) | (std::exchange(is_test_, false) ? test : 0);
    const Id id = declare(Kind::function, node["name"], node, 0, flags);
    const Scope inside(*this, id);
    type_parameters(node);
    const Id result = visit(node["return_type"]);
    set_type(id, is_async ? builtin("Future", {result}) : result);
    for (const Node each : node["parameters"]) {
      if (each.is("self_parameter") || each["pattern"].is("self")) {
        visit(each["type"]);
        skip(each);
      } else if (!each.is("attribute_item")) {
        const Id value =
            declare(Kind::parameter, {}, each, visit(each["type"]), each["type"] ? typed : 0);
        pattern(each.is("parameter") ? each["pattern"] : each, term(Op::declared, value));
      }
    }
    const Id value = visit(node["body"]);
    if (is_closure && result == 0) {
      set_type(id, value);
    }
    return term(Op::declared, id);
  }

  Id pattern(Node node, Id value) {
    if (node.is("identifier") && !text::is_upper(node.text()[0])) {
      declare(Kind::variable, node, node, value);
    } else if (node.is("tuple_pattern") || node.is("tuple_struct_pattern")) {
      tuple_pattern(node, value);
    } else if (node.is("struct_pattern")) {
      const Id whole = visit(node["type"]);
      for (const Node each : node) {
        if (each.is("field_pattern")) {
          const Id field = member(whole, each["name"]);
          each["pattern"] ? pattern(each["pattern"], field)
                          : declare(Kind::variable, each["name"], each, field);
        }
      }
    } else if (node.text().empty() || !node.first() || node.is("scoped_identifier")) {
      visit(node);
    } else {
      for (const Node each : node) {
        each.is_in("condition") ? visit(each) : pattern(each, node.is("slice_pattern") ? 0 : value);
      }
    }
    return 0;
  }

  void tuple_pattern(Node node, Id value) {
    const std::string_view head = node["type"].text();
    const Id variant = node["type"] ? type(path(node["type"])) : 0;
    Id place = 0;
    for (const Node each : node) {
      if (!each.is_in("type")) {
        pattern(each, text::contains(node.text(), "..") || node.has("_") ? 0
                      : head.empty()                     ? applied(Op::nth, value, place)
                      : text::is_listed(head, "Some Ok") ? applied(Op::index, value)
                                                         : applied(Op::nth, variant, place));
        ++place;
      }
    }
  }

  Id match(Node node) {
    const Id value = visit(node["value"]);
    Id result = 0;
    for (const Node arm : node["body"]) {
      const Scope block(*this);
      pattern(arm["pattern"], value);
      const Id given = visit(arm["value"]);
      result = result == 0 ? given : result; // All arms have one type.
    }
    return result;
  }

  Id literal(Node node) {
    const Id made = visit(node["name"]);
    for (const Node each : node["body"]) {
      if (each.is("field_initializer")) {
        member(made, each["field"]);
        visit(each["value"]);
      } else {
        visit(each);
        if (each.is("shorthand_field_initializer")) {
          member(made, each.last());
        }
      }
    }
    return made;
  }

  // As in `println!("{total}")`.
  void names_in_format(Node literal_text) {
    const std::string_view all = literal_text.text();
    for (size_t at = all.find('{'); at != std::string_view::npos; at = all.find('{', at + 1)) {
      const std::string_view inside = all.substr(at + 1, all.find_first_of(":}{", at + 1) - at - 1);
      if (!inside.empty() && all[at - 1] != '{' && std::ranges::all_of(inside, text::is_word)) {
        used(name(word(inside)), literal_text);
      }
    }
  }

  void closure_parameters(Node node) {
    if (node.is("identifier")) {
      declare(Kind::variable, node, node, 0, typed);
    }
    for (const Node each : node) {
      closure_parameters(each);
    }
  }

  // A macro's arguments are only tokens, but nearly always hold paths and calls like `a::b().c()`.
  void tokens(Node node) {
    const Scope block(*this);
    Id value = 0;
    bool is_between_bars = false;
    size_t end = 0;
    for (const Node each : node) {
      const auto start = static_cast<size_t>(each.text().data() - node.text().data());
      const std::string_view before = text::trim_end(node.text().substr(0, start));
      const std::string_view gap = node.text().substr(end, start - end);
      end = start + each.text().size();
      if (std::ranges::count(gap, '|') == 1) {
        const std::string_view lead = text::trim_end(before.substr(0, before.rfind('|')));
        is_between_bars = !is_between_bars &&
                          (lead.ends_with('(') || lead.ends_with(',') || lead.ends_with("move"));
      }
      if (is_between_bars && !before.ends_with(':')) {
        closure_parameters(each);
        value = 0;
      } else if (each.is("token_tree")) {
        const bool is_call = each.text().starts_with('(') && value != 0 && !before.empty() &&
                             (text::is_word(before.back()) || before.back() == '!');
        tokens(each);
        value = is_call ? call(value) : 0;
      } else if (each.is("identifier") && (before.ends_with('.') || before.ends_with("::"))) {
        value = before.ends_with("..") ? name(each) : member(value, each);
      } else if (each.is("identifier") || each.is("crate") || each.is("super")) {
        value = path(each);
      } else if (each.is("string_literal")) {
        names_in_format(each);
        value = 0;
      } else {
        value = each.is("self") ? visit(each) : 0;
      }
    }
  }

  bool is_test_ = false; // The function that comes next has #[test].
};

} // namespace

std::unique_ptr<Builder> rust_reader(const Tree& tree) {
  return std::make_unique<RustReader>(tree);
}

} // namespace wolf::facts
