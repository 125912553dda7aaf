#include "modules/index/facts/readers.hpp"

#include "util/text/strings.hpp"

namespace wolf::facts {
namespace {

class CsharpReader final : public Builder {
public:
  explicit CsharpReader(const Tree& tree) : Builder(Family::csharp, tree) {}

private:
  Id read(Node node) override {
    switch (node.type()) {
    case "using_directive"_node:
      return import(node);
    case "file_scoped_namespace_declaration"_node:
      enter_space(node["name"], root());
      return 0;
    case "namespace_declaration"_node: {
      const Scope restores(*this, owner());
      enter_space(node["name"], node);
      return visit(node["body"]);
    }
    case "class_declaration"_node:
    case "struct_declaration"_node:
    case "record_declaration"_node:
    case "interface_declaration"_node:
    case "enum_declaration"_node:
      return shape(node);
    case "method_declaration"_node:
    case "constructor_declaration"_node:
    case "local_function_statement"_node:
    case "operator_declaration"_node:
    case "conversion_operator_declaration"_node:
    case "indexer_declaration"_node:
    case "delegate_declaration"_node:
    case "lambda_expression"_node:
    case "anonymous_method_expression"_node:
      return function(node);
    case "property_declaration"_node:
    case "event_declaration"_node:
    case "enum_member_declaration"_node:
      return property(node);
    case "variable_declaration"_node:
      return variables(node);
    case "declaration_expression"_node:
    case "declaration_pattern"_node:
    case "catch_declaration"_node:
      declare(Kind::variable, node["name"], node, type_in(node["type"]), typed);
      return 0;
    case "foreach_statement"_node:
      return loop(node);
    case "block"_node:
    case "for_statement"_node:
    case "using_statement"_node:
    case "catch_clause"_node:
    case "switch_section"_node:
    case "switch_expression_arm"_node:
      return visit_block(node);
    case "return_statement"_node:
      return give(enclosing({Kind::function}), node.first());
    case "attribute"_node: // [Cached] may mean CachedAttribute.
      if (node["name"].is("identifier")) {
        call(used(name(own_word(std::string(node["name"].text()) + "Attribute")), node["name"]));
      }
      type_in(node["name"]);
      return visit(node.find("attribute_argument_list"));
    default:
      return expression(node);
    }
  }

  Id expression(Node node) {
    switch (node.type()) {
    case "identifier"_node:
    case "generic_name"_node:
      return named(0, node, false);
    case "member_access_expression"_node:
    case "qualified_name"_node: {
      const Node of = node["expression"] ? node["expression"] : node["qualifier"];
      return named(visit(of), node["name"], true);
    }
    case "alias_qualified_name"_node:
      skip(node["alias"]);
      return named(term(Op::module), node["name"], true);
    case "conditional_access_expression"_node: {
      const Id of = visit(node["condition"]);
      return node.last().is("member_binding_expression") ? named(of, node.last()["name"], true)
                                                         : visit(node.last());
    }
    case "this"_node:
      return applied(Op::self, around());
    case "base"_node:
      return applied(Op::super, around());
    case "invocation_expression"_node: {
      const Id callee = visit(node["function"]);
      return call(callee, arguments(node["arguments"]));
    }
    case "object_creation_expression"_node:
      return creation(node, type_in(node["type"]));
    case "cast_expression"_node:
      visit(node["value"]);
      return type_in(node["type"]);
    case "as_expression"_node:
      visit(node["left"]);
      return type_in(node["right"]);
    case "typeof_expression"_node:
      type_in(node["type"]);
      return builtin("Type");
    case "await_expression"_node:
      return applied(Op::await, visit(node.first()));
    case "element_access_expression"_node:
      arguments(node["subscript"]);
      return applied(Op::index, visit(node["expression"]));
    case "parenthesized_expression"_node:
    case "postfix_unary_expression"_node:
    case "arrow_expression_clause"_node:
      return visit(node.first());
    case "conditional_expression"_node:
    case "binary_expression"_node: {
      const Ids values = visit_each(node);
      const bool chooses = node.is("conditional_expression") || node.has("??");
      return chooses && values.size() > 1 ? either(values[values.size() - 2], values.back()) : 0;
    }
    default:
      return literal(node);
    }
  }

  Id literal(Node node) {
    switch (node.type()) {
    case "interpolated_string_expression"_node:
    case "string_literal"_node:
    case "verbatim_string_literal"_node:
      visit_children(node);
      return builtin("string");
    case "integer_literal"_node:
      return builtin("int");
    case "boolean_literal"_node:
      return builtin("bool");
    case "null_literal"_node:
      return term(Op::null);
    case "predefined_type"_node:
      return builtin(node.text());
    default:
      return visit_children(node);
    }
  }

  Id named(Id of, Node node, bool is_member) {
    const Node plain = node.is("generic_name") ? node.first() : node;
    const Id value = is_member ? member(of, plain) : name(plain);
    Ids types;
    for (const Node each : node.find("type_argument_list")) {
      types.push_back(type_in(each));
    }
    return types.empty() ? value : term(Op::with_types, value, list(types));
  }

  Id type_in(Node node) {
    switch (node.type()) {
    case "nullable_type"_node:
    case "ref_type"_node:
    case "scoped_type"_node:
    case "primary_constructor_base_type"_node:
      arguments(node.find("argument_list"));
      return type_in(node["type"]);
    case "array_type"_node:
      return builtin("Array", {type_in(node["type"])});
    case "identifier"_node:
    case "generic_name"_node:
    case "qualified_name"_node:
    case "alias_qualified_name"_node: {
      const Id value = visit(node);
      const Term held = term_at(value);
      if (held.op != Op::with_types) {
        return type(value);
      }
      type(held.first);
      return term(Op::type, held.first, held.second);
    }
    default:
      return visit(node);
    }
  }

  Id around() const { return enclosing({Kind::shape, Kind::interface}); }

  static bool has_modifier(Node node, std::string_view modifier) {
    bool found = false;
    for (const Node each : node) {
      found = found || (each.is("modifier") && each.text() == modifier);
    }
    return found;
  }

  void attributes(Node node) {
    for (const Node each : node) {
      if (each.is("attribute_list") || each.is("explicit_interface_specifier")) {
        visit(each);
      }
    }
  }

  void enter_space(Node node, Node whole) {
    if (node.is("qualified_name")) {
      enter_space(node["qualifier"], whole);
    }
    enter(declare(Kind::space, node["name"] ? node["name"] : node, whole));
  }

  Id import(Node node) {
    const Id value = visit(node.last());
    if (node["name"]) {
      declare(Kind::import, node["name"], node, value);
    } else if (node.has("global")) {
      // By this name, the other files find it.
      add_base(declare(Kind::space, word("global using"), {}, node, 0), value);
    } else {
      add_base(owner(), value);
    }
    return 0;
  }

  void type_parameters(Node node) {
    for (const Node each : node.find("type_parameter_list")) {
      declare(Kind::type_parameter, each["name"], each);
    }
    for (const Node clause : node) {
      for (const Node each : clause.is("type_parameter_constraints_clause") ? clause : Node()) {
        const Id id = declared_here(word(clause.first()));
        if (const Id bound = type_in(each["type"]); bound != 0 && id != 0) {
          set_type(id, declared(id).type == 0 ? bound : term(Op::both, declared(id).type, bound));
        }
      }
    }
  }

  void parameters(Node node, Id function_id) {
    if (node.is("implicit_parameter")) {
      declare(Kind::parameter, node, node);
    }
    for (const Node each : node) {
      if (each.is_in("name")) { // The parts of a `params` array stand in the list itself.
        declare(Kind::parameter, each, each, type_in(node["type"]), typed | variadic);
      } else if (each.is("parameter")) {
        attributes(each);
        visit(each.has("=") ? each.last() : Node());
        declare(Kind::parameter, each["name"], each, type_in(each["type"]),
                (each["type"] ? typed : 0) | (each.has("=") ? optional : 0));
        declared(function_id).flags |= has_modifier(each, "this") ? extends_first : 0;
      }
    }
  }

  Id shape(Node node) {
    const Id id = declare(node.is("interface_declaration") ? Kind::interface : Kind::shape,
                          node["name"], node);
    const Scope inside(*this, id);
    attributes(node);
    type_parameters(node);
    Ids bases;
    for (const Node each : node.find("base_list")) {
      if (each.is("argument_list")) {
        arguments(each);
      } else {
        bases.push_back(type_in(each));
      }
    }
    declared(id).bases = list(bases);
    for (const Node each : node.find("parameter_list")) {
      declare(Kind::variable, each["name"], each, type_in(each["type"]), typed);
    }
    const Id outer_base = std::exchange(base_, bases.empty() ? 0 : bases.front());
    visit(node["body"]);
    base_ = outer_base;
    return 0;
  }

  Id function(Node node) {
    const Node result = node["returns"] ? node["returns"] : node["type"];
    const Node body = node["body"] ? node["body"] : node.find("block");
    const bool is_constructor = node.is("constructor_declaration");
    const unsigned flags = (result ? typed : 0) | (is_constructor ? constructor : 0) |
                           (has_modifier(node, "static") ? shared : 0) | (body ? 0 : signature);
    const Id id =
        declare(Kind::function, node.is("indexer_declaration") ? word("[]") : word(node["name"]),
                node["name"], node, term(Op::null), flags);
    const Scope inside(*this, id);
    attributes(node);
    type_parameters(node);
    if (result) {
      set_type(id, type_in(result));
    }
    for (const Node each : node) {
      if (each.is_in("parameters")) {
        parameters(each, id);
      }
    }
    if (const Node first = node.find("constructor_initializer")) {
      const Id callee =
          first.has("this") ? used(term(Op::declared, around()), first) : named_again(base_, first);
      call(callee, arguments(first.last()));
    }
    visit(node["accessors"]);
    if (body.is("block")) {
      visit(body);
    } else {
      give(id, body ? body : node["value"]);
    }
    return term(Op::declared, id);
  }

  Id give(Id function_id, Node node) {
    const bool is_typed = declared(function_id).has(typed);
    add_value(function_id, value_for(node, is_typed ? declared(function_id).type : 0));
    return 0;
  }

  // `new(...)` makes the type that its place has.
  Id value_for(Node node, Id written) {
    node = node.is("arrow_expression_clause") ? node.first() : node;
    if (node.is("implicit_object_creation_expression")) {
      return creation(node, applied(Op::type, named_again(written, node), term_at(written).second));
    }
    const Id value = visit(node);
    expect(value, written);
    return value;
  }

  Id property(Node node) {
    attributes(node);
    const Id written = node["type"] ? type_in(node["type"]) : term(Op::self, around());
    declare(Kind::variable, node["name"], node, written, typed);
    for (const Node each : node["accessors"]) {
      const Scope block(*this, declare(Kind::function, {}, each, written, typed));
      skip(each["name"]);
      declare(Kind::parameter, word("value"), {}, each, written, typed);
      value_for(each["body"], written);
    }
    value_for(node["value"], written);
    return 0;
  }

  Id variables(Node node) {
    const Id written = type_in(node["type"]);
    for (const Node each : node) {
      if (each.is("variable_declarator")) {
        const Id value = each.has("=") ? value_for(each.last(), written) : 0;
        declare(Kind::variable, each["name"], each, written != 0 ? written : value, typed);
        for (const Node part : each.find("tuple_pattern")) {
          declare(Kind::variable, part, part);
        }
      }
    }
    return 0;
  }

  Id loop(Node node) {
    const Id over = visit(node["right"]);
    const Scope block(*this);
    const Id written = type_in(node["type"]);
    if (node["left"].is("identifier")) {
      declare(Kind::variable, node["left"], node["left"],
              written != 0 ? written : applied(Op::each, over), typed);
    }
    return visit(node["body"]);
  }

  Ids arguments(Node node) {
    Ids values;
    for (const Node each : node) {
      skip(each["name"]);
      // `this` is a keyword to the grammar.
      const Id value = each.has("this") ? visit(each.find("this")) : visit(each.last());
      values.push_back(each["name"] ? 0 : value);
    }
    return values;
  }

  Id creation(Node node, Id made) {
    const Id value = call(made, arguments(node.find("argument_list")));
    for (const Node each : node.find("initializer_expression")) {
      if (each.is("assignment_expression") && each["left"].is("identifier")) {
        value_for(each["right"], member(value, each["left"]));
      } else {
        visit(each);
      }
    }
    return value;
  }

  Id base_ = 0;
};

} // namespace

std::unique_ptr<Builder> csharp_reader(const Tree& tree) {
  return std::make_unique<CsharpReader>(tree);
}

} // namespace wolf::facts
