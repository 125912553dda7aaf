#include "modules/index/facts/script.hpp"

#include "util/text/word_list.hpp"

namespace wolf::facts {

Ids ScriptReader::types_in(Node node) {
  Ids types;
  for (const Node each : node) {
    types.push_back(type_in(each));
  }
  return types;
}

Id ScriptReader::type_name(Node node) {
  return node.is("nested_type_identifier") ? member(type_name(node["module"]), node["name"])
         : node.is("nested_identifier")    ? member(type_name(node["object"]), node["property"])
         : node.is("type_identifier")      ? name(node)
                                           : visit(node);
}

Id ScriptReader::type_in(Node node) {
  switch (node.type()) {
  case 0:
    return 0;
  case "type_annotation"_node:
  case "opting_type_annotation"_node:
  case "omitting_type_annotation"_node:
  case "adding_type_annotation"_node:
  case "parenthesized_type"_node:
  case "readonly_type"_node:
  case "optional_type"_node:
  case "constraint"_node:
  case "default_type"_node:
    return type_in(node.first());
  case "type_identifier"_node:
  case "nested_type_identifier"_node:
    return type(type_name(node));
  case "generic_type"_node: {
    const Id named = type_name(node["name"]);
    return type(named, types_in(node["type_arguments"]));
  }
  case "predefined_type"_node:
    return text::is_listed(node.text(), "any unknown object") ? 0
           : text::is_listed(node.text(), "void never")       ? term(Op::null)
                                                              : builtin(node.text());
  case "literal_type"_node:
    return visit(node.first());
  case "this_type"_node:
    return applied(Op::self, enclosing({Kind::shape, Kind::interface}));
  case "array_type"_node:
    return builtin("Array", {type_in(node.first())});
  case "union_type"_node:
  case "intersection_type"_node: {
    const Ids parts = types_in(node);
    return parts.size() != 2       ? (parts.empty() ? 0 : parts[0])
           : node.is("union_type") ? either(parts[0], parts[1])
                                   : term(Op::both, parts[0], parts[1]);
  }
  case "function_type"_node:
  case "constructor_type"_node:
    return function(node, {}, node);
  case "object_type"_node: {
    const Id id = declare(Kind::interface, {}, node);
    const Scope inside(*this, id);
    type_members(node);
    return term(Op::type, term(Op::declared, id));
  }
  default:
    return rare_type(node);
  }
}

Id ScriptReader::rare_type(Node node) {
  switch (node.type()) {
  case "tuple_type"_node:
    return term(Op::tuple, list(types_in(node)));
  case "required_parameter"_node:
  case "optional_parameter"_node:
    skip(node["name"]);
    return type_in(node["type"]);
  case "type_query"_node:
    return visit(node.first());
  case "lookup_type"_node: {
    const Id whole = type_in(node.first());
    const Node key = node.last().first();
    if (key.is("string") && key_of(key) != 0) {
      return used(term(Op::member, whole, key_of(key)), key);
    }
    type_in(node.last());
    return applied(Op::index, whole);
  }
  case "conditional_type"_node: {
    const Scope block(*this);
    type_in(node["left"]);
    type_in(node["right"]);
    const Id one = type_in(node["consequence"]);
    return either(one, type_in(node["alternative"]));
  }
  case "infer_type"_node:
    declare(Kind::type_parameter, node.first(), node, 0, local);
    return 0;
  case "type_predicate"_node:
    skip(node["name"]);
    type_in(node["type"]);
    return builtin("boolean");
  case "template_literal_type"_node:
    types_in(node);
    return builtin("string");
  case "identifier"_node:
  case "member_expression"_node:
  case "call_expression"_node:
    return type(visit(node));
  default:
    types_in(node);
    return 0;
  }
}

void ScriptReader::type_parameters(Node node) {
  for (const Node each : node["type_parameters"]) {
    const Id id = declare(Kind::type_parameter, each["name"], each);
    set_type(id, type_in(each["constraint"]));
    declared(id).bases = type_in(each["value"]);
  }
}

Id ScriptReader::named_type(Node node) {
  const unsigned flags = std::exchange(exports_, 0);
  const Node value = node["value"];
  const Kind kind = node.is("enum_declaration") ? Kind::shape
                    : node.is("interface_declaration") || value.is("object_type") ? Kind::interface
                                                                                  : Kind::alias;
  const Id id = declare(kind, node["name"], node, 0, flags);
  const Scope inside(*this, id);
  type_parameters(node);
  if (kind == Kind::alias) {
    set_type(id, type_in(value));
  } else if (kind == Kind::interface) {
    declared(id).bases = list(types_in(node.find("extends_type_clause")));
    type_members(value ? value : node["body"]);
  } else {
    for (const Node each : node["body"]) {
      const Node named = each.is("enum_assignment") ? each["name"] : each;
      declare(Kind::variable, key_of(named), named, each, builtin("number"), shared | typed);
      visit(each["value"]);
    }
  }
  return 0;
}

// The member "()" is what a call of the value runs, and "[]" what a subscript gives.
void ScriptReader::type_members(Node body) {
  for (const Node each : body) {
    const Node named = each["name"];
    if (each.is("property_signature")) {
      const Id id = declare(Kind::variable, key_of(named), named, each, 0, typed);
      set_type(id, type_in(each["type"]));
    } else if (each["parameters"]) {
      fill_function(declare(Kind::function, named ? key_of(named) : word("()"), named, each, 0),
                    each, 0);
    } else if (each.is("index_signature")) {
      const Id id = declare(Kind::variable, word("[]"), {}, each, 0, typed);
      const Scope block(*this);
      const Node mapped = each.find("mapped_type_clause");
      skip(named);
      declare(Kind::type_parameter, mapped["name"], each, 0, local);
      type_in(mapped["type"]);
      type_in(mapped["alias"]);
      type_in(each["index_type"]);
      set_type(id, type_in(each["type"]));
    }
  }
}

} // namespace wolf::facts
