// C and C++, as written: macros are not expanded.
#include "modules/index/facts/readers.hpp"

namespace wolf::facts {
namespace {

class CReader final : public Builder {
public:
  explicit CReader(const Tree& tree) : Builder(Family::c, tree) {}

private:
  struct Declarator {
    Node name;
    Node function; // Only if the name is that of a function.
    Node value;
    bool is_array = false;
    bool is_pointer = false;
  };

  Id read(Node node) override {
    switch (node.type()) {
    case "preproc_include"_node: {
      const std::string_view path = node["path"].text();
      if (path.size() > 2) {
        add_base(whole_file, term(Op::module, word(path.substr(1, path.size() - 2))));
      }
      return 0;
    }
    case "preproc_def"_node:
    case "preproc_function_def"_node:
      skip(node["parameters"]);
      declare_in(whole_file, node["parameters"] ? Kind::function : Kind::variable,
                 word(node["name"]), node["name"], node, shared | variadic);
      return 0;
    case "namespace_definition"_node: {
      const Scope restores(*this, owner());
      enter_space(node["name"], node);
      return visit(node["body"]);
    }
    case "using_declaration"_node:
    case "namespace_alias_definition"_node:
      return import(node);
    case "template_declaration"_node:
      template_ = node["parameters"];
      visit(node.last());
      template_ = {};
      return 0;
    case "function_definition"_node:
    case "declaration"_node:
    case "field_declaration"_node:
    case "type_definition"_node:
      return declaration(node);
    case "alias_declaration"_node: {
      const Id id = declare(Kind::alias, node["name"], node);
      const Scope inside(*this, id);
      type_parameters();
      set_type(id, visit(node["type"]));
      return 0;
    }
    case "friend_declaration"_node:
      return 0;
    case "lambda_expression"_node:
      return lambda(node);
    case "for_range_loop"_node:
      return loop(node);
    case "compound_statement"_node:
    case "if_statement"_node:
    case "for_statement"_node:
    case "while_statement"_node:
      return visit_block(node);
    case "catch_clause"_node: {
      const Scope block(*this);
      parameters(node, Kind::variable);
      return visit(node["body"]);
    }
    case "return_statement"_node:
      add_value(enclosing({Kind::function}), visit(node.first()));
      return 0;
    default:
      return expression(node);
    }
  }

  Id expression(Node node) {
    switch (node.type()) {
    case "identifier"_node:
    case "namespace_identifier"_node:
    case "qualified_identifier"_node:
    case "template_function"_node:
      return path(node, 0);
    case "this"_node:
      return applied(Op::self, around());
    case "field_expression"_node: {
      const Id of = visit(node["argument"]);
      const Node field = node["field"];
      return member(of, field["name"] ? field["name"] : field);
    }
    case "call_expression"_node:
      return call_of(node);
    case "new_expression"_node: {
      const Id made = type_in(node["type"]);
      return call(made, visit_each(node["arguments"]));
    }
    case "compound_literal_expression"_node: {
      const Id made = type_in(node["type"]);
      return call(made, initializers(node["value"], made));
    }
    case "initializer_list"_node:
      initializers(node, 0);
      return 0;
    case "field_initializer"_node:
      return call(name(node.first()), visit_each(node.last()));
    case "cast_expression"_node:
      visit(node["value"]);
      return visit(node["type"]);
    case "subscript_expression"_node: {
      const Ids values = visit_each(node);
      return values.empty() ? 0 : applied(Op::index, values[0]);
    }
    case "pointer_expression"_node:
    case "parenthesized_expression"_node:
      return visit(node.first());
    case "string_literal"_node:
      return builtin("char*");
    case "true"_node:
    case "false"_node:
      return builtin("bool");
    default:
      return specifier(node);
    }
  }

  Id call_of(Node node) {
    const Id callee = visit(node["function"]);
    const Ids arguments = visit_each(node["arguments"]);
    const Node named = last_name(node["function"]);
    if (const Term held = term_at(callee);
        held.op == Op::with_types &&
        (named.text() == "make_unique" || named.text() == "make_shared")) {
      call(applied(Op::type, named_again(term_at(held.second).first, named)), arguments);
    }
    return call(callee, arguments);
  }

  Id lambda(Node node) {
    const Scope block(*this);
    for (const Node each : node["captures"]) {
      const Id value = visit(each["right"] ? each["right"] : each);
      declare(Kind::variable, each["left"], each, value, typed);
    }
    return fill_function(declare(Kind::function, {}, node, term(Op::null)), node,
                         node["declarator"]);
  }

  Id type_in(Node node) { return node.is("qualified_identifier") ? as_type(node) : visit(node); }

  Id as_type(Node node) {
    const Id value = path(node, 0);
    const Term held = term_at(value);
    if (held.op != Op::with_types) {
      return type(value);
    }
    type(held.first);
    return term(Op::type, held.first, held.second);
  }

  Id specifier(Node node) {
    switch (node.type()) {
    case "type_identifier"_node:
    case "template_type"_node:
      return as_type(node);
    case "type_descriptor"_node:
      return type_in(node["type"]);
    case "trailing_return_type"_node:
      return visit(node.first());
    case "primitive_type"_node:
    case "sized_type_specifier"_node:
      return builtin(node.text() == "bool" ? "bool" : "number");
    case "number_literal"_node:
      return builtin("number");
    case "struct_specifier"_node:
    case "class_specifier"_node:
    case "union_specifier"_node:
    case "enum_specifier"_node:
      return node["body"] ? shape(node) : type_in(node["name"]);
    default:
      return visit_children(node);
    }
  }

  Id around() const { return enclosing({Kind::shape, Kind::extension}); }

  Id path(Node node, Id prefix) {
    if (node.is("qualified_identifier")) {
      return path(node["name"], node["scope"] ? path(node["scope"], prefix) : term(Op::module));
    }
    if (node["arguments"]) {
      const Id named = path(node["name"], prefix);
      return term(Op::with_types, named, list(visit_each(node["arguments"])));
    }
    return prefix != 0 ? member(prefix, node) : name(node);
  }

  static Node last_name(Node node) {
    while (node["name"]) {
      node = node["name"];
    }
    return node;
  }

  void enter_space(Node node, Node whole) {
    for (const Node each : node) {
      enter_space(each, whole);
    }
    if (node.is("namespace_identifier")) {
      enter(declare(Kind::space, node, whole));
    }
  }

  Id import(Node node) {
    Id value = 0;
    if (const Node nested = node.find("nested_namespace_specifier")) {
      for (const Node each : nested) {
        value = path(each, value);
      }
    } else {
      value = path(node.last(), 0);
    }
    if (node.is("using_declaration") && node.has("namespace")) {
      add_base(enclosing({Kind::space, Kind::file}), value);
    } else {
      declare(Kind::import, node["name"] ? node["name"] : last_name(node.last()), node, value);
    }
    return 0;
  }

  void type_parameters() {
    for (const Node each : std::exchange(template_, {})) {
      const Node named = each["name"] ? each["name"] : each.find("type_identifier");
      declare(Kind::type_parameter, each["declarator"] ? each["declarator"] : named, each);
    }
  }

  Id shape(Node node) {
    const Node named = last_name(node["name"]);
    const bool is_enum = node.is("enum_specifier");
    const Id id = declare(Kind::shape, named, node);
    const Id self = term(Op::type, term(Op::declared, id));
    const bool spills = is_enum && !node.has("class") && !node.has("struct");
    const Scope inside(*this, spills && !is_in_function() ? owner() : id);
    type_parameters();
    for (const Node each : node.find("base_class_clause")) {
      if (!each.is("access_specifier")) {
        add_base(id, type_in(each));
      }
    }
    for (const Node each : node["body"]) {
      if (each.is("enumerator")) {
        declare(Kind::variable, each["name"], each, self, typed);
        visit(each["value"]);
      } else {
        visit(each);
      }
    }
    return self;
  }

  Declarator unwrapped(Node node) {
    Declarator found;
    for (;;) {
      switch (node.type()) {
      case "init_declarator"_node:
        found.value = node["value"];
        break;
      case "function_declarator"_node:
        found.function = node;
        break;
      case "array_declarator"_node:
        visit(node["size"]);
        found.is_array = true;
        found.function = {};
        break;
      case "pointer_declarator"_node:
      case "reference_declarator"_node:
        found.is_pointer = true;
        parameters_of_pointer(std::exchange(found.function, {}));
        break;
      case "parenthesized_declarator"_node:
      case "attributed_declarator"_node:
      case "variadic_declarator"_node:
        break;
      default:
        found.name = node;
        return found;
      }
      node = node["declarator"] ? node["declarator"] : node.first();
    }
  }

  void parameters_of_pointer(Node function) {
    if (function) {
      const Scope block(*this);
      parameters(function, Kind::variable);
    }
  }

  void parameters(Node function, Kind kind) {
    const Node all = function["parameters"];
    for (const Node each : all) {
      if (each.text() != "void" && !each.is("variadic_parameter")) {
        const Id written = type_in(each["type"]);
        const Node named = unwrapped(each["declarator"]).name;
        visit(each["default_value"]);
        declare(kind, named.is("identifier") ? named : Node(), each,
                each["type"].text() == "char" ? 0 : written,
                typed | (each["default_value"] ? optional : 0) |
                    (each.is("variadic_parameter_declaration") ? variadic : 0));
      }
    }
    if (all.has("...") || all.has("variadic_parameter")) {
      declare(kind, {}, all, 0, typed | variadic);
    }
  }

  Id fill_function(Id id, Node node, Node function) {
    const Scope inside(*this, id);
    type_parameters();
    if (node["type"] && !node["type"].is("placeholder_type_specifier")) {
      set_type(id, type_in(node["type"]));
      declared(id).flags |= typed;
    } else if (const Node trailing = function.find("trailing_return_type")) {
      set_type(id, visit(trailing));
      declared(id).flags |= typed;
    }
    parameters(function, Kind::parameter);
    visit(node.find("field_initializer_list"));
    visit(node["body"]);
    return term(Op::declared, id);
  }

  void function(Node node, const Declarator& parts, unsigned flags) {
    const Scope restores(*this, is_in_function() ? 0 : owner());
    Node named = parts.name;
    Node of;
    Id qualifier = 0;
    for (; named.is("qualified_identifier") && named["scope"]; named = named["name"]) {
      qualifier = path(named["scope"], qualifier);
      of = last_name(named["scope"]);
    }
    named = last_name(named);
    if (qualifier != 0) {
      enter(declare(Kind::extension, of, node, qualifier));
    }
    skip(named);
    const bool is_constructor = !node["type"] && declared(around()).name == word(named);
    flags |= (node["body"] || node.has("default_method_clause") ? 0 : signature) |
             (is_constructor ? constructor : 0);
    fill_function(declare(Kind::function, named, node, term(Op::null), flags), node,
                  parts.function);
  }

  Id declaration(Node node) {
    unsigned flags = 0;
    bool has_type = false;
    Id written = 0;
    for (const Node each : node) {
      flags |= each.is("storage_class_specifier")
                   ? (each.text() == "static" ? shared : (each.text() == "extern" ? signature : 0))
                   : 0;
      if (!each.is_in("declarator")) {
        continue;
      }
      const Declarator parts = unwrapped(each);
      if (parts.function && !node.is("type_definition") && !is_in_function()) {
        function(node, parts, flags);
        continue;
      }
      if (!std::exchange(has_type, true)) {
        written = type_in(node["type"]);
      }
      if (node.is("type_definition")) {
        parameters_of_pointer(parts.function);
        declare(Kind::alias, parts.name, node, written);
      } else if (parts.function && !node["body"] &&
                 ((flags & signature) != 0 || node["type"].is("primitive_type"))) {
        skip(parts.name); // A prototype in a function hides nothing.
        parameters_of_pointer(parts.function);
      } else {
        variable(node, parts, written, flags);
      }
    }
    if (!node["declarator"]) {
      // The members of a union without a name belong to the struct around it.
      const Id inner = type_in(node["type"]);
      if (declared(owner()).kind == Kind::shape && !node["type"]["name"]) {
        add_base(owner(), inner);
      }
    }
    return 0;
  }

  void variable(Node node, const Declarator& parts, Id written, unsigned flags) {
    const Id whole = parts.is_array ? builtin("Array", {written}) : written;
    const Node given =
        parts.value ? parts.value : (node["value"] ? node["value"] : node["default_value"]);
    const bool is_list = given.is("initializer_list") || given.is("argument_list");
    const Ids values = is_list ? initializers(given, whole) : Ids{visit(given)};
    if (!parts.is_pointer && !parts.is_array && (is_list || parts.function)) {
      call(applied(Op::type, named_again(written, parts.name)), values);
    }
    if (parts.name.is("structured_binding_declarator")) {
      bind_each(parts.name, is_list ? 0 : values[0]);
    } else if (!parts.function || !node["body"]) {
      declare(Kind::variable, last_name(parts.name), node,
              whole != 0 || is_list ? whole : values[0], flags | typed);
    }
    // In a function, `T x(a)` and a macro that opens a block both look like the start of a
    // function.
    visit(node.is("function_definition") ? node["body"] : Node());
  }

  void bind_each(Node names, Id value) {
    Id place = 0;
    for (const Node each : names) {
      declare(Kind::variable, each, each, applied(Op::nth, value, place++), typed);
    }
  }

  Ids initializers(Node node, Id whole) {
    Ids values;
    for (const Node each : node) {
      Id part = each.is("initializer_pair") ? whole : 0;
      for (const Node designator : each.is("initializer_pair") ? each : Node()) {
        if (designator.is("field_designator")) {
          part = member(part, designator.first());
        } else if (designator.is_in("designator")) {
          visit(designator);
          part = applied(Op::index, part);
        }
      }
      const Node value = each.is("initializer_pair") ? each["value"] : each;
      if (value.is("initializer_list")) {
        initializers(value, value != each || term_at(whole).op != Op::builtin
                                ? part
                                : term(Op::index, whole));
        values.push_back(0);
      } else {
        values.push_back(visit(value));
      }
    }
    constexpr size_t most_arguments = 32; // More is a table of data.
    values.resize(std::min(values.size(), most_arguments));
    return values;
  }

  Id loop(Node node) {
    const Scope block(*this);
    visit(node["initializer"]);
    const Id value = applied(Op::each, visit(node["right"]));
    const Id written = type_in(node["type"]);
    const Node named = unwrapped(node["declarator"]).name;
    if (named.is("structured_binding_declarator")) {
      bind_each(named, value);
    } else {
      declare(Kind::variable, named, named, written != 0 ? written : value, typed);
    }
    return visit(node["body"]);
  }

  Node template_; // The parameters for the declaration that comes next.
};

} // namespace

std::unique_ptr<Builder> c_reader(const Tree& tree) { return std::make_unique<CReader>(tree); }

} // namespace wolf::facts
