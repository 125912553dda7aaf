#include "modules/index/facts/script.hpp"

#include "modules/index/facts/readers.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

namespace wolf::facts {

std::unique_ptr<Builder> script_reader(const Tree& tree) {
  return std::make_unique<ScriptReader>(tree);
}

Id ScriptReader::read(Node node) {
  switch (node.type()) {
  case "import_statement"_node:
  case "import_alias"_node:
    return imports(node);
  case "export_statement"_node:
    return exports(node);
  case "function_declaration"_node:
  case "generator_function_declaration"_node:
  case "function_signature"_node:
    return function(node, node["name"], node, std::exchange(exports_, 0));
  case "class_declaration"_node:
  case "abstract_class_declaration"_node:
    return shape(node, node["name"], node, std::exchange(exports_, 0));
  case "interface_declaration"_node:
  case "type_alias_declaration"_node:
  case "enum_declaration"_node:
    return named_type(node);
  case "internal_module"_node:
  case "module"_node:
    return space(node);
  case "lexical_declaration"_node:
  case "variable_declaration"_node:
    return variables(node);
  case "statement_block"_node:
  case "switch_body"_node:
  case "for_statement"_node:
    return visit_block(node);
  case "if_statement"_node:
  case "ternary_expression"_node:
    return branch(node);
  case "for_in_statement"_node:
    return loop(node);
  case "catch_clause"_node: {
    const Scope block(*this);
    pattern(node["parameter"], node, type_in(node["type"]), Kind::variable, typed);
    return visit(node["body"]);
  }
  case "return_statement"_node: {
    const Id value = visit(node.first());
    const Id from = enclosing({Kind::function});
    if (declared(from).has(typed)) {
      expect(value, declared(from).type);
    } else if (node.first()) {
      add_value(from, value);
    }
    return 0;
  }
  case "type_annotation"_node:
  case "type_arguments"_node:
    types_in(node);
    return 0;
  default:
    return expression(node);
  }
}

Id ScriptReader::expression(Node node) {
  switch (node.type()) {
  case "identifier"_node:
  case "shorthand_property_identifier_pattern"_node:
    return name(node);
  case "this"_node:
    return this_;
  case "super"_node:
    return applied(Op::super, enclosing({Kind::shape}));
  case "null"_node:
  case "undefined"_node:
    return term(Op::null);
  case "template_string"_node:
    visit_children(node);
    [[fallthrough]];
  case "string"_node:
    return builtin("string");
  case "number"_node:
    return builtin("number");
  case "true"_node:
  case "false"_node:
    return builtin("boolean");
  case "regex"_node:
    return builtin("RegExp");
  case "member_expression"_node:
    return member(visit(node["object"]), node["property"]);
  case "call_expression"_node:
  case "new_expression"_node:
    return call_of(node);
  case "arrow_function"_node:
  case "function_expression"_node:
  case "generator_function"_node:
    return function(node, {}, node);
  case "class"_node:
    return shape(node, node["name"], node);
  case "object"_node:
    return object(node);
  case "assignment_expression"_node:
  case "augmented_assignment_expression"_node:
    return assignment(node);
  case "await_expression"_node:
    return applied(Op::await, visit(node.first()));
  case "spread_element"_node:
    return applied(Op::each, visit(node.first()));
  case "jsx_opening_element"_node:
  case "jsx_self_closing_element"_node:
  case "jsx_closing_element"_node:
    return element_tag(node);
  default:
    return compound(node);
  }
}

Id ScriptReader::compound(Node node) {
  switch (node.type()) {
  case "parenthesized_expression"_node:
  case "non_null_expression"_node:
  case "sequence_expression"_node:
  case "jsx_expression"_node: {
    const Ids values = visit_each(node);
    return values.empty() ? 0 : values.back();
  }
  case "as_expression"_node:
  case "satisfies_expression"_node: {
    const Id value = visit(node.first());
    if (node.first() == node.last()) {
      return value; // `as const`
    }
    const Id written = type_in(node.last());
    expect(value, written);
    return node.is("as_expression") ? written : value;
  }
  case "type_assertion"_node:
    visit(node.last());
    return type_in(node.first().first());
  case "subscript_expression"_node: {
    const Id value = visit(node["object"]);
    const Node index = node["index"];
    if (index.is("string") && key_of(index) != 0) {
      return used(term(Op::member, value, key_of(index)), index);
    }
    visit(index);
    return index.is("number") && index.text().size() == 1
               ? applied(Op::nth, value, static_cast<Id>(index.text()[0] - '0'))
               : applied(Op::index, value);
  }
  case "binary_expression"_node: {
    const Id left = visit(node["left"]);
    const Id right = visit(node["right"]);
    return node.has("||") || node.has("??") ? either(left, right) : (node.has("&&") ? right : 0);
  }
  case "array"_node: {
    constexpr size_t most_kept = 8;
    const Ids values = visit_each(node);
    Id any = term(Op::null);
    for (size_t index = 0; index < std::min(values.size(), most_kept); ++index) {
      any = either(any, values[index]);
    }
    return builtin("Array", {values.empty() || values.size() > most_kept ? 0 : any});
  }
  case "decorator"_node:
    return node.first().is("call_expression") ? visit(node.first()) : call(visit(node.first()));
  default:
    return visit_children(node);
  }
}

Id ScriptReader::call_of(Node node) {
  const bool is_new = node.is("new_expression");
  const Node callee = is_new ? node["constructor"] : node["function"];
  const Node arguments = node["arguments"];
  if (is_loaded_module(node)) {
    skip(callee);
    const Id module = module_named(arguments.first());
    return callee.is("import") ? builtin("Promise", {module}) : module;
  }
  // The grammar reads `await f<T>()` as a call of `await f`.
  const bool awaits = callee.is("await_expression");
  Id value =
      callee.is("super") ? named_again(base_, callee) : visit(awaits ? callee.first() : callee);
  if (is_loaded_module(callee) && term_at(value).op == Op::module) {
    value = used(term(Op::member, value, word("default")), callee);
  }
  if (text::is_listed(callee["property"].text(), "call apply") && term_at(value).op == Op::member) {
    call(term_at(value).first);
  }
  const Ids types = types_in(node["type_arguments"]);
  if (is_new) {
    value = type(value, types);
  } else if (!types.empty()) {
    value = term(Op::with_types, value, list(types));
  }
  const Id result = call(value, visit_each(arguments));
  return awaits ? term(Op::await, result) : result;
}

void ScriptReader::narrow(Node condition) {
  if (condition.is("parenthesized_expression")) {
    narrow(condition.first());
  } else if (condition.has("&&")) {
    narrow(condition["left"]);
    narrow(condition["right"]);
  } else if (condition.has("instanceof") && condition["left"].is("identifier") &&
             condition["right"].is("identifier")) {
    declare(Kind::variable, condition["left"], condition, type(name(word(condition["right"]))),
            typed);
  }
}

Id ScriptReader::branch(Node node) {
  visit(node["condition"]);
  Id value = 0;
  {
    const Scope block(*this);
    narrow(node["condition"]);
    value = visit(node["consequence"]);
  }
  return either(value, visit(node["alternative"]));
}

Id ScriptReader::loop(Node node) {
  const Id over = visit(node["right"]);
  const Scope block(*this);
  const Id value = node.has("of") ? applied(Op::each, over) : builtin("string");
  if (node["kind"]) {
    pattern(node["left"], node["left"], value, Kind::variable, 0);
  } else {
    visit(node["left"]);
  }
  return visit(node["body"]);
}

// <Button /> calls Button, and its attributes are the members of the argument.
Id ScriptReader::element_tag(Node node) {
  const Node named = node["name"];
  const bool is_plain = !named || (named.is("identifier") && text::is_lower(named.text()[0]));
  const Id callee = is_plain ? 0 : visit(named);
  if (is_plain) {
    skip(named);
  }
  if (node.is("jsx_closing_element")) {
    return 0;
  }
  const Id properties = callee == 0 ? 0 : term(Op::argument, call(callee), 0);
  for (const Node each : node) {
    if (!each.is("jsx_attribute")) {
      if (each != named) {
        visit(each);
      }
      continue;
    }
    const Node key = each.first();
    const Id expected = is_plain ? 0 : member(properties, key);
    skip(key);
    if (each.last() != key) {
      expect(visit(each.last()), expected);
    }
  }
  return 0;
}

Id ScriptReader::assignment(Node node) {
  const Node left = node["left"];
  const Node right = node["right"];
  if (left.is("member_expression") && node.is("assignment_expression")) {
    return assign_member(node, left, right);
  }
  const Id target = visit(left);
  const Id value = visit(right);
  if (left.is("identifier")) {
    assign(target, value);
  }
  expect(value, target);
  return value;
}

// JavaScript declares by assigning: to `exports`, to a prototype, to a function, and to `this`.
Id ScriptReader::assign_member(Node node, Node left, Node right) {
  const Node on = left["object"];
  const Node key = left["property"];
  if (left.text() == "module.exports" || on.text() == "exports" || on.text() == "module.exports") {
    skip(left);
    const bool is_whole = on.text() == "module";
    export_value(is_whole ? word("default") : word(key), key, node, right,
                 is_whole ? whole_module : 0);
    return 0;
  }
  const bool is_prototype = on["property"].text() == "prototype";
  const Node named = is_prototype ? on["object"] : on;
  const bool is_whole_prototype = key.text() == "prototype" && right.is("object");
  if (named.is("identifier") && (is_function(right) || is_whole_prototype) &&
      (is_prototype || is_whole_prototype || declared_here(word(named)) != 0) &&
      !declared(declared_here(word(named))).has(typed)) {
    skip(left);
    const Id id = declare(Kind::extension, named, node, name(named));
    const Scope inside(*this, id);
    const Id self = term(Op::self, id);
    if (!is_whole_prototype) {
      return define(key, node, right, {}, self, is_prototype ? 0 : shared);
    }
    for (const Node each : right) {
      property(each, self, 0);
    }
    return 0;
  }
  const Id target = visit(left);
  const Id value = visit(right);
  expect(value, target);
  if (const Term self = term_at(this_); on.is("this") && self.op == Op::self) {
    // A field that the class does not declare. One that a base declares comes first.
    const Id known = member_of(self.first, word(key));
    if (known == 0) {
      set_type(declare_in(self.first, Kind::variable, word(key), key, key, optional), value);
    } else if (declared(known).kind == Kind::variable) {
      add_value(known, value);
    }
  }
  return value;
}

} // namespace wolf::facts
