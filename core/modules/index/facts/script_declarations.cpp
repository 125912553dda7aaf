#include "modules/index/facts/script.hpp"

#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::facts {

bool ScriptReader::is_function(Node node) {
  return node.is("arrow_function") || node.is("function_expression") ||
         node.is("generator_function");
}

// The word for a member's name. A quoted one counts only if it could be written bare.
Id ScriptReader::key_of(Node node) {
  if (node.is("computed_property_name")) {
    visit(node.first());
    return 0;
  }
  if (!node.is("string")) {
    return word(node);
  }
  const std::string_view inside = node.first().text();
  return inside.size() <= 40 && std::ranges::all_of(inside, text::is_word) ? word(inside) : 0;
}

Id ScriptReader::function(Node node, Node named, Node whole, unsigned flags) {
  return fill_function(declare(Kind::function, named, whole, 0, flags), node, 0);
}

Id ScriptReader::fill_function(Id id, Node node, Id self) {
  const Scope inside(*this, id);
  const Node body = node["body"];
  const Id outer_this = std::exchange(this_, node.is("arrow_function") && self == 0 ? this_ : self);
  if (is_function(node) && node["name"]) {
    bind(word(node["name"]), id);
    if (declared(id).name == 0) {
      declared(id).name = word(node["name"]);
      declared(id).flags |= local;
    }
  }
  type_parameters(node);
  if (const Node only = node["parameter"]) {
    declare(Kind::parameter, only, only);
  }
  for (const Node each : node["parameters"]) {
    parameter(each, id);
  }
  const Node result = node["return_type"] ? node["return_type"] : node["type"];
  const bool yields = node.has("*");
  set_type(id, result ? type_in(result) : (yields ? 0 : term(Op::null)));
  declared(id).flags |= (result || yields ? typed : 0) | (body ? 0 : signature) |
                        (node.has("async") ? async : 0) |
                        (node.has("get") || node.has("set") ? getter : 0);
  if (body.is("statement_block")) {
    visit_children(body);
  } else if (body) {
    const Id value = visit(body);
    expect(value, result ? declared(id).type : 0);
    add_value(id, value);
  }
  this_ = outer_this;
  return term(Op::declared, id);
}

void ScriptReader::parameter(Node node, Id function_id) {
  const bool is_typescript = node.is("required_parameter") || node.is("optional_parameter");
  Node named = is_typescript ? node["pattern"] : (node["left"] ? node["left"] : node);
  const Node fallback = is_typescript ? node["value"] : node["right"];
  for (const Node each : node) {
    if (each.is("decorator")) {
      visit(each);
    }
  }
  const Id written = is_typescript ? type_in(node["type"]) : 0;
  if (named.is("this")) {
    this_ = written;
    return;
  }
  const Id value = visit(fallback);
  const bool is_rest = named.is("rest_pattern");
  named = is_rest ? named.first() : named;
  const bool is_typed = is_typescript && node["type"];
  const unsigned flags = (is_typed ? typed : 0) | (is_rest ? variadic : 0) |
                         (fallback || node.is("optional_parameter") ? optional : 0);
  const bool is_plain = named.is("identifier");
  const Id id =
      declare(Kind::parameter, is_plain ? named : Node(), node, is_typed ? written : value, flags);
  if (!is_plain) {
    pattern(named, node, term(Op::declared, id), Kind::variable, 0);
  } else if (node.has("accessibility_modifier") || node.has("readonly")) {
    const Id field =
        declare_in(declared(function_id).parent, Kind::variable, word(named), named, node, typed);
    set_type(field, declared(id).type);
  }
}

Id ScriptReader::shape(Node node, Node named, Node whole, unsigned flags) {
  const Id id = declare(Kind::shape, named, whole, 0, flags);
  const Scope inside(*this, id);
  if (node.is("class") && node["name"]) {
    bind(word(node["name"]), id);
  }
  type_parameters(node);
  const Id outer_base = std::exchange(base_, 0);
  for (const Node each : node) {
    if (each.is("decorator")) {
      visit(each);
    }
  }
  for (const Node clause : node.find("class_heritage")) {
    if (clause.is("implements_clause")) {
      // Nothing is inherited from these, so they are kept apart from the bases.
      set_type(id, list(types_in(clause)));
    } else {
      const Id base = visit(clause.is("extends_clause") ? clause["value"] : clause);
      base_ = type(base, clause.is("extends_clause") ? types_in(clause["type_arguments"]) : Ids());
      add_base(id, base_);
    }
  }
  // Fields first, so that an assignment to one in a method declares no second.
  for (const bool wants_fields : {true, false}) {
    for (const Node each : node["body"]) {
      const bool is_field = each.is("public_field_definition") || each.is("field_definition");
      if (is_field == wants_fields) {
        class_member(each, id);
      }
    }
  }
  base_ = outer_base;
  return term(Op::declared, id);
}

void ScriptReader::class_member(Node node, Id shape_id) {
  const bool is_shared = node.has("static") || node.has("static get");
  const Id self = term(is_shared ? Op::declared : Op::self, shape_id);
  const Id outer_this = std::exchange(this_, self);
  const Node named = node["name"] ? node["name"] : node["property"];
  for (const Node each : node) {
    if (each.is("decorator")) {
      visit(each);
    }
  }
  if (node.is("public_field_definition") || node.is("field_definition")) {
    define(named, node, node["value"], node["type"], self, is_shared ? shared : 0);
  } else if (node["parameters"]) {
    const unsigned flags =
        (is_shared ? shared : 0) | (named.text() == "constructor" ? constructor : 0);
    fill_function(declare(Kind::function, key_of(named), named, node, 0, flags), node, self);
  } else {
    visit(node);
  }
  this_ = outer_this;
}

Id ScriptReader::object(Node node) {
  const Id id = declare(Kind::object, {}, node);
  const Scope inside(*this, id);
  const Id self = term(Op::declared, id);
  for (const Node each : node) {
    property(each, self, 0);
  }
  return self;
}

void ScriptReader::property(Node node, Id self, unsigned flags) {
  if (node.is("pair")) {
    define(node["key"], node, node["value"], {}, self, flags);
  } else if (node.is("method_definition")) {
    fill_function(declare(Kind::function, key_of(node["name"]), node["name"], node, 0, flags), node,
                  self);
  } else if (node.is("shorthand_property_identifier")) {
    declare(Kind::variable, node, node, name(node), flags);
  } else if (node.is("spread_element")) {
    // What is spread is kept in `type`, since `bases` is for what the object's place expects.
    const Id spread = visit(node.first());
    if (declared(owner()).kind == Kind::object) {
      set_type(owner(), term(Op::list, spread, declared(owner()).type));
    } else {
      add_base(owner(), spread);
    }
  } else {
    visit(node);
  }
}

// A name with a value: a function, a class or a variable.
Id ScriptReader::define(Node named, Node whole, Node value, Node annotation, Id self,
                        unsigned flags) {
  const Id text = named ? key_of(named) : word("default");
  const Id written = type_in(annotation);
  value = named.is("identifier") ? past_exports(named, value) : value;
  if (is_function(value)) {
    const Id id = declare(Kind::function, text, named, whole, 0, flags);
    declared(id).bases = written;
    const bool keeps_this = value.is("arrow_function");
    return fill_function(id, value, keeps_this ? 0 : self);
  }
  if (value.is("class") && named.is("identifier")) {
    return shape(value, named, whole, flags);
  }
  const bool is_import = is_loaded_module(value) || is_loaded_module(value["object"]);
  const Id id = declare(is_import ? Kind::import : Kind::variable, text, named, whole, written,
                        flags | (annotation ? typed : 0));
  const Id held = value ? visit(value) : term(Op::null);
  if (annotation) {
    expect(held, written);
  } else {
    set_type(id, held);
    if (declared(owner()).kind == Kind::object && term_at(held).op == Op::declared) {
      expect(held, term(Op::member, term(Op::expected, owner()), text));
    }
  }
  return held;
}

Id ScriptReader::variables(Node node) {
  const unsigned flags = std::exchange(exports_, 0);
  for (const Node each : node) {
    const Node named = each["name"];
    const Node value = each["value"];
    if (!each.is("variable_declarator")) {
      visit(each);
    } else if (!named.is("identifier")) {
      const Id held = visit(value);
      pattern(named, each, each["type"] ? type_in(each["type"]) : held,
              is_loaded_module(value.is("await_expression") ? value.first() : value)
                  ? Kind::import
                  : Kind::variable,
              flags);
    } else if (node.is("lexical_declaration") || !is_in_function()) {
      define(named, each, value, each["type"], 0, flags);
    } else {
      // `var` belongs to the whole function.
      define(named, each, value, each["type"], 0, flags);
      const Id id = declared_here(word(named));
      const Scope restores(*this);
      leave_blocks();
      if (id != 0 && declared_here(word(named)) == 0) {
        bind(word(named), id);
      }
    }
  }
  return 0;
}

void ScriptReader::pattern(Node node, Node whole, Id value, Kind kind, unsigned flags) {
  switch (node.type()) {
  case "identifier"_node:
    declare(kind, node, node, value, flags);
    return;
  case "shorthand_property_identifier_pattern"_node:
    declare(kind, node, node, member(value, node), flags);
    return;
  case "pair_pattern"_node: {
    const Node key = node["key"];
    const Id text = key_of(key);
    return pattern(node["value"], whole, text == 0 ? 0 : used(term(Op::member, value, text), key),
                   kind, flags);
  }
  case "assignment_pattern"_node:
  case "object_assignment_pattern"_node:
    visit(node["right"]);
    return pattern(node["left"], whole, value, kind, flags);
  case "rest_pattern"_node:
    return pattern(node.first(), whole, 0, Kind::variable, flags);
  case "object_pattern"_node:
    for (const Node each : node) {
      pattern(each, whole, value, kind, flags);
    }
    return;
  case "array_pattern"_node: {
    // The tree does not show the holes in `[, b]`.
    const bool has_hole = text::trim_start(node.text().substr(1)).starts_with(',') ||
                          text::contains(node.text(), ", ,") || text::contains(node.text(), ",,");
    Id place = 0;
    for (const Node each : node) {
      pattern(each, whole, applied(has_hole ? Op::index : Op::nth, value, has_hole ? 0 : place++),
              Kind::variable, flags);
    }
    return;
  }
  default:
    visit(node);
  }
}

Id ScriptReader::space(Node node) {
  const unsigned flags = std::exchange(exports_, 0);
  const Node named = node["name"];
  const Scope restores(*this, 0);
  leave_blocks();
  std::vector<Node> parts;
  Node rest = named;
  for (; rest["property"]; rest = rest["object"]) {
    parts.insert(parts.begin(), rest["property"]);
  }
  parts.insert(parts.begin(), rest.is("string") ? Node() : rest);
  for (const Node part : parts) {
    enter(declare(Kind::space, part, node, 0, flags | exported));
  }
  return visit_children(node["body"]);
}

} // namespace wolf::facts
