#include "modules/index/facts/readers.hpp"

#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::facts {
namespace {

// By convention "yaml" for gopkg.in/yaml.v3, example.com/go-yaml and example.com/yaml/v2.
std::string_view usual_package_name(std::string_view path) {
  std::string_view last = path.substr(path.rfind('/') + 1);
  if (last.size() > 1 && last.size() < path.size() && last[0] == 'v' &&
      std::ranges::all_of(last.substr(1), text::is_digit)) {
    path.remove_suffix(last.size() + 1);
    last = path.substr(path.rfind('/') + 1);
  }
  last.remove_prefix(last.starts_with("go-") ? 3 : 0);
  return last.substr(0, last.find_first_of(".-"));
}

class GoReader final : public Builder {
public:
  explicit GoReader(const Tree& tree) : Builder(Family::go, tree) {}

private:
  Id read(Node node) override {
    switch (node.type()) {
    case "package_clause"_node:
      declared(whole_file).name = word(node.first());
      return 0;
    case "import_spec"_node:
      return import(node);
    case "function_declaration"_node:
    case "method_elem"_node:
    case "func_literal"_node:
    case "function_type"_node:
      return function(node);
    case "method_declaration"_node:
      return method(node);
    case "type_spec"_node:
    case "type_alias"_node:
      return named_type(node);
    case "var_spec"_node:
    case "const_spec"_node:
      return variables(node, node, node["value"], type_in(node["type"]));
    case "short_var_declaration"_node:
      return variables(node, node["left"], node["right"], 0);
    case "receive_statement"_node:
      return node.has(":=") ? variables(node, node["left"], node["right"], 0)
                            : visit_children(node);
    case "range_clause"_node:
      return range(node);
    case "type_switch_statement"_node:
      return type_switch(node);
    case "block"_node:
    case "if_statement"_node:
    case "for_statement"_node:
    case "expression_switch_statement"_node:
    case "expression_case"_node:
    case "default_case"_node:
    case "communication_case"_node:
      return visit_block(node);
    default:
      return expression(node);
    }
  }

  Id expression(Node node) {
    switch (node.type()) {
    case "identifier"_node:
      return name(node);
    case "selector_expression"_node:
      return member(visit(node["operand"]), node["field"]);
    case "call_expression"_node:
      return call_of(node);
    case "composite_literal"_node:
      return literal(node["body"], applied(Op::exact, type_in(node["type"])));
    case "parenthesized_expression"_node:
    case "variadic_argument"_node:
      return visit(node.first());
    case "unary_expression"_node: {
      const Id value = visit(node["operand"]);
      return node.has("<-") ? applied(Op::index, value) : value;
    }
    case "index_expression"_node: {
      const Id value = visit(node["operand"]);
      const Id inside = visit(node["index"]);
      return applied(Op::index, value, inside);
    }
    case "binary_expression"_node:
    case "slice_expression"_node: {
      const Ids values = visit_each(node);
      return values.empty() ? 0 : values.front();
    }
    case "type_assertion_expression"_node:
      visit(node["operand"]);
      return type_in(node["type"]);
    case "type_conversion_expression"_node:
      return conversion(node);
    default:
      return other_type(node);
    }
  }

  Id type_in(Node node) {
    return node.is("identifier") || node.is("selector_expression") ? type(visit(node))
                                                                   : visit(node);
  }

  Id other_type(Node node) {
    switch (node.type()) {
    case "type_identifier"_node:
    case "qualified_type"_node:
      return type(type_name(node));
    case "generic_type"_node: {
      const Id named = type_name(node["type"]);
      return type(named, visit_each(node["type_arguments"]));
    }
    case "type_instantiation_expression"_node: {
      Ids parts = visit_each(node);
      return parts.empty() || term_at(parts[0]).op != Op::type
                 ? 0
                 : term(Op::with_types, term_at(parts[0]).first,
                        list({parts.begin() + 1, parts.end()}));
    }
    case "pointer_type"_node:
      return applied(Op::exact, visit(node.first()));
    case "parenthesized_type"_node:
    case "type_elem"_node:
    case "type_constraint"_node: {
      const Ids parts = visit_each(node);
      return parts.size() == 1 ? parts.front() : 0;
    }
    case "slice_type"_node:
    case "array_type"_node:
    case "implicit_length_array_type"_node:
      visit(node["length"]);
      return builtin("Array", {visit(node["element"])});
    case "channel_type"_node:
      return builtin("Seq", {visit(node["value"])});
    case "map_type"_node:
      return builtin("Map", visit_each(node));
    case "struct_type"_node:
    case "interface_type"_node: {
      const Id id = declare(node.is("struct_type") ? Kind::shape : Kind::interface, {}, node);
      const Scope inside(*this, id);
      members(id, node);
      return type(term(Op::declared, id));
    }
    default:
      return visit_children(node);
    }
  }

  Id type_name(Node node) {
    return node.is("qualified_type") ? member(name(node["package"]), node["name"]) : name(node);
  }

  Id import(Node node) {
    const std::string_view path = node["path"].first().text();
    const Id module = term(Op::module, word(path));
    const Node alias = node["name"];
    if (alias.is("dot")) {
      add_base(whole_file, module);
    } else {
      declare(Kind::import, alias ? word(alias) : word(usual_package_name(path)), alias, node,
              module, alias ? typed : 0);
    }
    return 0;
  }

  void type_parameters(Node node) {
    std::vector<std::pair<Id, Node>> bounds;
    for (const Node group : node["type_parameters"]) {
      for (const Node each : group) {
        if (each.is_in("name")) {
          bounds.emplace_back(declare(Kind::type_parameter, each, each), group["type"]);
        }
      }
    }
    for (const auto& [id, bound] : bounds) {
      set_type(id, visit(bound));
    }
  }

  // Gives their types. A name hides a type only in the body, so all types are read first.
  Ids parameters(Node node, Kind kind, std::vector<std::tuple<Kind, Node, Id>>& names) {
    Ids types;
    for (const Node group : node) {
      Id each_type = visit(group["type"]);
      if (group.is("variadic_parameter_declaration")) {
        each_type = builtin("Array", {each_type});
      }
      for (const Node each : group) {
        if (each.is_in("name") || !group["name"]) {
          names.emplace_back(kind, group["name"] ? each : Node(), each_type);
          types.push_back(each_type);
        }
      }
    }
    return types;
  }

  Id function(Node node, Node receiver = {}, Id receiver_type = 0) {
    const Id id = declare(Kind::function, node["name"], node, 0, typed);
    const Scope inside(*this, id);
    type_parameters(node);
    std::vector<std::tuple<Kind, Node, Id>> names{{Kind::variable, receiver, receiver_type}};
    parameters(node["parameters"], Kind::parameter, names);
    if (const Node result = node["result"]; result.is("parameter_list")) {
      const Ids types = parameters(result, Kind::variable, names);
      set_type(id, types.size() == 1 ? types.front() : term(Op::tuple, list(types)));
    } else {
      set_type(id, visit(result));
    }
    for (const auto& [kind, named, each_type] : names) {
      declare(kind, named, named ? named : node, each_type, typed);
    }
    visit_children(node["body"]);
    return term(Op::declared, id);
  }

  Id method(Node node) {
    const Node receiver = node["receiver"].first();
    Node written = receiver["type"];
    while (written.is("pointer_type") || written.is("parenthesized_type")) {
      written = written.first();
    }
    const Node named = written.is("generic_type") ? written["type"] : written;
    const Id id = declare(Kind::extension, named, node, type(name(named)));
    const Scope inside(*this, id);
    for (const Node each : written["type_arguments"]) {
      declare(Kind::type_parameter, each.first(), each);
    }
    return function(node, receiver["name"], term(Op::self, id));
  }

  Id named_type(Node node) {
    const Node body = node["type"];
    const Kind kind = node.is("type_alias")       ? Kind::alias
                      : body.is("interface_type") ? Kind::interface
                                                  : Kind::shape;
    const Id id = declare(kind, node["name"], node);
    const Scope inside(*this, id);
    type_parameters(node);
    if (kind != Kind::alias && (body.is("interface_type") || body.is("struct_type"))) {
      members(id, body);
    } else {
      set_type(id, visit(body));
    }
    return 0;
  }

  void members(Id id, Node body) {
    for (const Node each : body.is("struct_type") ? body.first() : body) {
      if (each.is("type_elem")) {
        add_base(id, visit(each));
      } else if (!each.is("field_declaration")) {
        visit(each);
      } else if (each["name"]) {
        variables(each, each, {}, visit(each["type"]));
      } else {
        const Id embedded = visit(each["type"]);
        Node named = each["type"].is("generic_type") ? each["type"]["type"] : each["type"];
        named = named.is("qualified_type") ? named["name"] : named;
        add_base(id, embedded);
        // The field has the name of the type, so its uses are the type's.
        declare(Kind::import, named, each, embedded, typed);
      }
    }
  }

  Id variables(Node whole, Node names, Node values, Id written) {
    const bool is_list = values.is("expression_list");
    const Ids given = is_list ? visit_each(values) : Ids{visit(values)};
    const bool spreads = given.size() == 1 && term_at(given[0]).op == Op::call &&
                         (names == whole ? names.has(",") : names.first() != names.last());
    Id place = 0;
    for (const Node each : names) {
      if (names == whole && !each.is_in("name")) {
        continue;
      }
      Id value = written != 0           ? written
                 : spreads              ? term(Op::nth, given[0], place)
                 : place < given.size() ? given[place]
                                        : 0;
      ++place;
      if (whole.is("const_spec")) {
        // Without a value, a constant repeats the one before.
        value = last_constant_ = values ? value : last_constant_;
      }
      if (whole.is("short_var_declaration") && declared_here(word(each)) != 0) {
        continue;
      }
      const Term held = term_at(value);
      if (written == 0 && held.op == Op::declared && declared(held.first).name == 0 &&
          declared(held.first).kind == Kind::function) {
        Draft::Declared& literal = declared(held.first);
        literal.name = word(each);
        if (is_in_function()) {
          bind(word(each), held.first);
        }
      } else {
        declare(Kind::variable, each, whole, value, written != 0 ? typed : 0);
      }
    }
    return 0;
  }

  Id range(Node node) {
    const Id over = visit(node["right"]);
    if (!node.has(":=")) {
      return visit(node["left"]);
    }
    Op part = Op::key;
    for (const Node each : node["left"]) {
      declare(Kind::variable, each, each, applied(std::exchange(part, Op::index), over), typed);
    }
    return 0;
  }

  Id type_switch(Node node) {
    const Scope whole(*this);
    visit(node["initializer"]);
    const Id value = visit(node["value"]);
    const Node alias = node["alias"].first();
    for (const Node each : node) {
      if (!each.is("type_case") && !each.is("default_case")) {
        continue;
      }
      const Scope block(*this);
      Ids types;
      for (const Node part : each) {
        if (part.is_in("type")) {
          types.push_back(visit(part));
        }
      }
      declare(Kind::variable, alias, alias, types.size() == 1 ? types.front() : value, typed);
      visit(each.find("statement_list"));
    }
    return 0;
  }

  Id call_of(Node node) {
    const Node callee = node["function"];
    const Node arguments = node["arguments"];
    if (callee.is("identifier") && text::is_listed(callee.text(), "new make append")) {
      call(name(callee));
      const Ids values = visit_each(arguments);
      return values.empty() ? 0
                            : (callee.text() == "new" && term_at(values[0]).op != Op::type
                                   ? term(Op::type, values[0])
                                   : values[0]);
    }
    Id value = visit(callee);
    if (callee.is("index_expression") && term_at(value).second != 0) {
      call(term_at(value).first); // f[T](x) reads like the call of an element of f.
    }
    if (const Node types = node["type_arguments"]) {
      value = term(Op::with_types, value, list(visit_each(types)));
    }
    return call(value, visit_each(arguments));
  }

  // The grammar takes f[T](x) for a conversion too.
  Id conversion(Node node) {
    const Id to = visit(node["type"]);
    visit(node["operand"]);
    const Term written = term_at(to);
    return written.op == Op::type ? call(term(Op::with_types, written.first, written.second)) : to;
  }

  Id literal(Node body, Id its_type) {
    for (const Node each : body) {
      if (each.is("keyed_element")) {
        const Node key = each["key"].first();
        if (key.is("identifier") && !is_map(its_type)) {
          member(its_type, key);
        } else {
          element(key, applied(Op::key, its_type));
        }
        element(each["value"].first(), applied(Op::index, its_type));
      } else {
        element(each.first(), applied(Op::index, its_type));
      }
    }
    return its_type;
  }

  bool is_map(Id its_type) const {
    const Term& held = term_at(its_type);
    return (held.op == Op::exact ? term_at(held.first) : held).op == Op::builtin;
  }

  void element(Node node, Id its_type) {
    if (node.is("literal_value")) {
      literal(node, its_type);
    } else {
      visit(node);
    }
  }

  Id last_constant_ = 0;
};

} // namespace

std::unique_ptr<Builder> go_reader(const Tree& tree) { return std::make_unique<GoReader>(tree); }

} // namespace wolf::facts
