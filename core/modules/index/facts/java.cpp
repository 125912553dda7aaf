#include "modules/index/facts/readers.hpp"

namespace wolf::facts {
namespace {

class JavaReader final : public Builder {
public:
  explicit JavaReader(const Tree& tree) : Builder(Family::java, tree) {}

private:
  Id read(Node node) override {
    switch (node.type()) {
    case "package_declaration"_node:
      enter_package(node.last());
      return 0;
    case "import_declaration"_node:
      return import(node);
    case "class_declaration"_node:
    case "interface_declaration"_node:
    case "enum_declaration"_node:
    case "record_declaration"_node:
    case "annotation_type_declaration"_node:
      return shape(node);
    case "method_declaration"_node:
    case "constructor_declaration"_node:
    case "compact_constructor_declaration"_node:
    case "annotation_type_element_declaration"_node:
    case "lambda_expression"_node:
      return function(node);
    case "field_declaration"_node:
    case "constant_declaration"_node:
    case "local_variable_declaration"_node:
      return variables(node);
    case "enum_constant"_node:
      return enum_constant(node);
    case "resource"_node:
    case "enhanced_for_statement"_node:
    case "catch_formal_parameter"_node:
    case "instanceof_expression"_node:
    case "type_pattern"_node:
    case "record_pattern_component"_node:
      return bound_variable(node);
    case "block"_node:
    case "for_statement"_node:
    case "catch_clause"_node:
    case "switch_block"_node:
    case "try_with_resources_statement"_node:
      return visit_block(node);
    case "return_statement"_node:
      add_value(enclosing({Kind::function}), visit(node.first()));
      return 0;
    case "switch_label"_node: // An enum's constant is written without its type.
      return node.first().is("identifier") ? 0 : visit_children(node);
    case "annotation"_node:
    case "marker_annotation"_node: {
      const Id named = type(visit(node["name"]));
      for (const Node each : node["arguments"]) {
        visit(each["value"] ? each["value"] : each);
        if (each["key"]) {
          member(named, each["key"]);
        }
      }
      return 0;
    }
    default:
      return expression(node);
    }
  }

  Id expression(Node node) {
    switch (node.type()) {
    case "identifier"_node:
      return name(node);
    case "scoped_identifier"_node:
      return member(visit(node["scope"]), node["name"]);
    case "this"_node:
      return applied(Op::self, around());
    case "super"_node:
      return applied(Op::super, around());
    case "field_access"_node:
      return node["field"].is("this") ? type(visit(node["object"]))
                                      : member(visit(node["object"]), node["field"]);
    case "method_invocation"_node:
      return invocation(node);
    case "method_reference"_node: {
      const Id of = visit(node.first());
      return node.has("new") ? 0 : member(of, node.last());
    }
    case "object_creation_expression"_node:
      return creation(node);
    case "explicit_constructor_invocation"_node: {
      const Node word_node = node["constructor"];
      visit(node["object"]);
      const Id callee = word_node.is("this") ? used(term(Op::declared, around()), word_node)
                                             : named_again(base_, word_node);
      return call(callee, visit_each(node["arguments"]));
    }
    case "cast_expression"_node:
      visit(node["value"]);
      return visit(node["type"]);
    case "parenthesized_expression"_node:
    case "assignment_expression"_node: {
      const Ids values = visit_each(node);
      return values.empty() ? 0 : values.front();
    }
    case "ternary_expression"_node: {
      const Ids values = visit_each(node);
      return values.size() == 3 ? either(values[1], values[2]) : 0;
    }
    case "binary_expression"_node: {
      const Ids values = visit_each(node);
      return values.size() == 2 && node.has("+") && term_at(values[0]).op == Op::builtin ? values[0]
                                                                                         : 0;
    }
    case "array_access"_node:
      visit(node["index"]);
      return applied(Op::index, visit(node["array"]));
    case "array_creation_expression"_node: {
      const Ids values = visit_each(node);
      return builtin("Array", {values.empty() ? 0 : values.front()});
    }
    case "class_literal"_node:
      return builtin("Class", {visit(node.first())});
    default:
      return type_or_literal(node);
    }
  }

  Id type_or_literal(Node node) {
    switch (node.type()) {
    case "type_identifier"_node:
    case "scoped_type_identifier"_node:
      return type(type_name(node));
    case "generic_type"_node: {
      const Id named = type_name(node.first());
      return type(named, visit_each(node.find("type_arguments")));
    }
    case "array_type"_node:
      return builtin("Array", {visit(node["element"])});
    case "wildcard"_node:
    case "annotated_type"_node:
    case "catch_type"_node:
    case "type_bound"_node:
    case "superclass"_node: {
      const Ids types = visit_each(node);
      return types.empty() || (node.is("catch_type") && types.size() > 1) ? 0
             : node.is("type_bound")                                      ? types.front()
                                                                          : types.back();
    }
    case "integral_type"_node:
    case "floating_point_type"_node:
    case "boolean_type"_node:
      return builtin(node.text());
    case "string_literal"_node:
      return builtin("String");
    case "character_literal"_node:
      return builtin("char");
    case "true"_node:
    case "false"_node:
      return builtin("boolean");
    case "decimal_integer_literal"_node:
    case "hex_integer_literal"_node:
      return builtin(node.text().ends_with('L') || node.text().ends_with('l') ? "long" : "int");
    case "decimal_floating_point_literal"_node:
      return builtin(node.text().ends_with('f') || node.text().ends_with('F') ? "float" : "double");
    case "null_literal"_node:
      return term(Op::null);
    default:
      return visit_children(node);
    }
  }

  Id type_name(Node node) {
    return node.is("scoped_type_identifier") ? member(type_name(node.first()), node.last())
           : node.is("generic_type")         ? visit(node)
                                             : name(node);
  }

  Id around() const { return enclosing({Kind::shape, Kind::interface}); }

  void enter_package(Node node) {
    if (node.is("scoped_identifier")) {
      enter_package(node["scope"]);
    }
    enter(declare(Kind::space, node["name"] ? node["name"] : node, root()));
  }

  // An import starts from the top, whatever the file's own package holds.
  Id full_name(Node node) {
    return node.is("scoped_identifier") ? member(full_name(node["scope"]), node["name"])
                                        : term(Op::member, term(Op::module), word(node));
  }

  Id import(Node node) {
    const Node path = node.first();
    const Id value = full_name(path);
    if (node.has("asterisk")) {
      add_base(owner(), value);
    } else {
      declare(Kind::import, path["name"] ? path["name"] : path, node, value);
    }
    return 0;
  }

  void type_parameters(Node node) {
    for (const Node each : node["type_parameters"]) {
      const Id id = declare(Kind::type_parameter, each.find("type_identifier"), each);
      set_type(id, visit(each.find("type_bound")));
    }
  }

  Id shape(Node node) {
    const bool is_interface =
        node.is("interface_declaration") || node.is("annotation_type_declaration");
    const Id id = declare(is_interface ? Kind::interface : Kind::shape, node["name"], node);
    const Scope inside(*this, id);
    visit(node.find("modifiers"));
    visit(node["permits"]);
    type_parameters(node);
    const Node interfaces = is_interface ? node.find("extends_interfaces") : node["interfaces"];
    Ids bases = visit_each(interfaces.first());
    const Id outer_base = std::exchange(base_, visit(node["superclass"]));
    if (base_ != 0) {
      bases.insert(bases.begin(), base_);
    }
    declared(id).bases = list(bases);
    for (const Node each : node["parameters"]) {
      const Id held = visit(each["type"]);
      declare(Kind::variable, each["name"], each, held, typed | getter);
    }
    visit(node["body"]);
    base_ = outer_base;
    return 0;
  }

  Id function(Node node) {
    const bool is_lambda = node.is("lambda_expression");
    const Node body = node["body"];
    const unsigned flags = (is_lambda ? 0 : typed) | (body ? 0 : signature) |
                           (node.find("modifiers").has("static") ? shared : 0) |
                           (is_lambda || node["type"] ? 0 : constructor);
    const Id id = declare(Kind::function, node["name"], node, term(Op::null), flags);
    const Scope inside(*this, id);
    visit(node.find("modifiers"));
    visit(node.find("throws"));
    type_parameters(node);
    if (!is_lambda) {
      set_type(id, visit(node["type"]));
    }
    const Node parameters = node["parameters"];
    if (parameters.is("identifier")) {
      declare(Kind::parameter, parameters, parameters);
    }
    for (const Node each : parameters) {
      visit(each.find("modifiers"));
      if (each.is("spread_parameter")) {
        const Node written = each.first().is("modifiers") ? *++each.begin() : each.first();
        declare(Kind::parameter, each.last()["name"], each, builtin("Array", {visit(written)}),
                typed | variadic);
      } else if (each.is("identifier")) {
        declare(Kind::parameter, each, each);
      } else if (each.is("formal_parameter")) {
        declare(Kind::parameter, each["name"], each, with_dimensions(visit(each["type"]), each),
                typed);
      }
    }
    const Id value = visit(body);
    if (!body.is("block")) {
      add_value(id, value);
    }
    return term(Op::declared, id);
  }

  Id with_dimensions(Id written, Node node) {
    return node["dimensions"] ? builtin("Array", {written}) : written;
  }

  Id written_type(Node node) {
    skip(node.text() == "var" ? node : Node());
    return node.text() == "var" ? 0 : visit(node);
  }

  Id variables(Node node) {
    visit(node.find("modifiers"));
    const Id written = written_type(node["type"]);
    for (const Node each : node) {
      if (each.is_in("declarator")) {
        const Id id = declare(Kind::variable, each["name"], each, 0, typed);
        const Id value = visit(each["value"]);
        expect(value, written);
        set_type(id, written != 0 ? with_dimensions(written, each) : value);
      }
    }
    return 0;
  }

  Id bound_variable(Node node) {
    if (node.is("instanceof_expression")) {
      visit(node["left"]);
      visit(node["pattern"]);
      declare(Kind::variable, node["name"], node, visit(node["right"]), typed);
      return builtin("boolean");
    }
    if (node.is("resource") && !node["name"]) {
      return visit_children(node);
    }
    visit(node.find("modifiers"));
    const Id value = visit(node["value"]);
    const Id written = written_type(node["type"]             ? node["type"]
                                    : node.has("catch_type") ? node.find("catch_type")
                                                             : node.first());
    const Node named = node["name"] ? node["name"] : node.last();
    if (!node.is("enhanced_for_statement")) {
      declare(Kind::variable, named, named, written != 0 ? written : value, typed);
      return 0;
    }
    const Scope block(*this);
    declare(Kind::variable, named, named, written != 0 ? written : applied(Op::each, value), typed);
    return visit(node["body"]);
  }

  // A class without a name that extends `base`.
  Id subclass(Node body, Id base) {
    const Id id = declare(Kind::shape, {}, body);
    add_base(id, base);
    const Scope inside(*this, id);
    visit(body);
    return term(Op::self, id);
  }

  Id enum_constant(Node node) {
    const Id self = term(Op::type, term(Op::declared, around()));
    visit(node.find("modifiers"));
    declare(Kind::variable, node["name"], node, self, typed | shared);
    call(used(term(Op::declared, around()), node["name"]), visit_each(node["arguments"]));
    return node["body"] ? subclass(node["body"], self) : 0;
  }

  Id creation(Node node) {
    if (!node.first().is_in("type")) {
      visit(node.first());
    }
    const Id made = visit(node["type"]);
    const Id value = call(made, visit_each(node["arguments"]));
    return node.has("class_body") ? subclass(node.find("class_body"), made) : value;
  }

  Id invocation(Node node) {
    const Node object = node["object"];
    Id callee = object ? member(visit(object), node["name"]) : outer_name(node["name"]);
    if (const Node types = node["type_arguments"]) {
      callee = term(Op::with_types, callee, list(visit_each(types)));
    }
    return call(callee, visit_each(node["arguments"]));
  }

  Id base_ = 0;
};

} // namespace

std::unique_ptr<Builder> java_reader(const Tree& tree) {
  return std::make_unique<JavaReader>(tree);
}

} // namespace wolf::facts
