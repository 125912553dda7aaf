#include "modules/index/facts/readers.hpp"

#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::facts {
namespace {

class PythonReader final : public Builder {
public:
  explicit PythonReader(const Tree& tree) : Builder(Family::python, tree) {}

private:
  Id read(Node node) override {
    switch (node.type()) {
    case "import_statement"_node:
    case "import_from_statement"_node:
      return imports(node);
    case "decorated_definition"_node:
      return decorated(node);
    case "function_definition"_node:
    case "lambda"_node:
      return function(node, node, 0, false);
    case "class_definition"_node:
      return shape(node, node);
    case "assignment"_node:
      return assignment(node);
    case "named_expression"_node: {
      const Id value = visit(node["value"]);
      store(node["name"], node, value, 0);
      return value;
    }
    case "for_statement"_node:
    case "for_in_clause"_node:
      store(node["left"], node["left"], applied(Op::each, visit(node["right"])), 0);
      visit(node["body"]);
      return visit(node["alternative"]);
    case "with_item"_node:
    case "except_clause"_node:
      return with_alias(node);
    case "if_statement"_node:
    case "elif_clause"_node:
      return branch(node);
    case "return_statement"_node:
      if (node.first()) {
        add_value(enclosing({Kind::function}), visit(node.first()));
      }
      return 0;
    case "yield"_node:
      add_value(enclosing({Kind::function}), builtin("Iterator", {visit(node.first())}));
      return 0;
    case "global_statement"_node:
    case "nonlocal_statement"_node:
      for (const Node each : node) {
        outer_names_.push_back(word(each));
      }
      return visit_children(node);
    case "case_pattern"_node:
      return captures(node);
    case "keyword_argument"_node:
      skip(node["name"]);
      visit(node["value"]);
      return 0;
    case "type"_node:
      return annotation(node);
    default:
      return expression(node);
    }
  }

  Id expression(Node node) {
    switch (node.type()) {
    case "identifier"_node:
      return name(node);
    case "dotted_name"_node: {
      Id value = 0;
      for (const Node each : node) {
        value = value == 0 ? name(each) : member(value, each);
      }
      return value;
    }
    case "attribute"_node:
      return member(visit(node["object"]), node["attribute"]);
    case "call"_node:
      return call_of(node);
    case "none"_node:
      return term(Op::null);
    case "string"_node:
      visit_children(node);
      return builtin("str");
    case "parenthesized_expression"_node:
      return visit(node.first());
    case "await"_node:
      return applied(Op::await, visit(node.first()));
    case "subscript"_node: {
      const Ids parts = visit_each(node);
      return parts.empty() ? 0 : (node.has("slice") ? parts[0] : applied(Op::index, parts[0]));
    }
    case "boolean_operator"_node:
    case "conditional_expression"_node: {
      const Ids parts = visit_each(node);
      return parts.empty() ? 0 : either(parts.front(), parts.back());
    }
    case "tuple"_node:
    case "expression_list"_node:
      return term(Op::tuple, list(visit_each(node)));
    case "list"_node:
    case "set"_node: {
      const Ids items = visit_each(node);
      return builtin("list", {items.size() == 1 ? items[0] : 0});
    }
    case "dictionary"_node:
      visit_children(node);
      return builtin("dict");
    case "list_comprehension"_node:
    case "set_comprehension"_node:
    case "dictionary_comprehension"_node:
    case "generator_expression"_node: {
      const Scope block(*this);
      const Ids parts = visit_each(node);
      return builtin(node.is("dictionary_comprehension") ? "dict" : "list",
                     {parts.empty() ? 0 : parts[0]});
    }
    default:
      return visit_children(node);
    }
  }

  Id call_of(Node node) {
    const Node callee = node["function"];
    const Node arguments = node["arguments"];
    if (callee.text() == "super") {
      skip(callee);
      visit(arguments);
      return applied(Op::super, enclosing({Kind::shape}));
    }
    const Id value = visit(callee);
    if (text::is_listed(callee.text(), "cast typing.cast t.cast")) {
      visit(arguments.last());
      return annotation(arguments.first());
    }
    if (callee.text().ends_with("TypeVar")) {
      Id bound = 0;
      for (const Node each : arguments) {
        bound = each["name"].text() == "bound" ? annotation(each["value"]) : bound;
      }
      return term(Op::declared, declare(Kind::type_parameter, {}, node, bound, local));
    }
    return call(value,
                arguments.is("argument_list") ? visit_each(arguments) : Ids{visit(arguments)});
  }

  Id annotation(Node node) {
    switch (node.type()) {
    case "type"_node:
    case "parenthesized_expression"_node:
      return annotation(node.first());
    case "identifier"_node:
    case "attribute"_node:
      return node.text() == "Self" || node.text().ends_with(".Self")
                 ? applied(Op::self, enclosing({Kind::shape}))
                 : type(visit(node));
    case "string"_node: {
      const Node inside = node.find("string_content");
      return inside && std::ranges::all_of(inside.text(), text::is_word) ? type(name(inside)) : 0;
    }
    case "union_type"_node:
    case "binary_operator"_node: {
      const Id one = annotation(node.first());
      return either(one, annotation(node.last()));
    }
    case "generic_type"_node:
    case "subscript"_node:
      return generic(node);
    case "none"_node:
      return term(Op::null);
    default:
      visit(node);
      return 0;
    }
  }

  Id generic(Node node) {
    const Node head = node.first();
    const std::string_view plain = head.is("attribute") ? head["attribute"].text() : head.text();
    const Id named = visit(head);
    if (plain == "Literal") {
      return 0;
    }
    Ids arguments;
    for (const Node each : node.is("subscript") ? node : node.last()) {
      if (each != head) {
        arguments.push_back(annotation(each));
      }
    }
    if (text::is_listed(plain, "Union Optional")) {
      Id any = term(Op::null);
      for (const Id each : arguments) {
        any = either(any, each);
      }
      return any;
    }
    if (text::is_listed(plain, "type Type") && arguments.size() == 1) {
      return term_at(arguments[0]).op == Op::type ? term_at(arguments[0]).first : 0;
    }
    if (text::is_listed(plain, "tuple Tuple") && !text::contains(node.text(), "...")) {
      return term(Op::tuple, list(arguments));
    }
    return type(named, arguments);
  }

  Id imports(Node node) {
    const Node from = node["module_name"];
    skip(from);
    const Id module = applied(Op::module, word(from.text()));
    if (node.has("wildcard_import")) {
      add_base(whole_file, module);
    }
    for (const Node each : node) {
      if (!each.is_in("name")) {
        continue;
      }
      const Node path = each.is("aliased_import") ? each["name"] : each;
      const Node named = each["alias"] ? each["alias"] : path.first();
      const Id value = from ? member(module, path.first())
                            : term(Op::module, word((each["alias"] ? path : named).text()));
      skip(path);
      declare(Kind::import, named, each, value);
    }
    return 0;
  }

  Id decorated(Node node) {
    unsigned flags = 0;
    bool takes_class = false;
    for (const Node each : node) {
      if (each.is("decorator")) {
        const std::string_view text = each.first().text();
        const std::string_view plain = text.substr(text.rfind('.') + 1);
        flags |=
            plain.ends_with("property") || text::is_listed(plain, "setter deleter") ? getter : 0;
        flags |= (plain == "staticmethod" ? shared : 0) | (plain == "overload" ? signature : 0);
        takes_class |= plain == "classmethod";
        const Id value = visit(each.first());
        if (!each.first().is("call")) {
          call(value);
        }
      }
    }
    const Node inner = node["definition"];
    return inner.is("class_definition") ? shape(inner, node)
                                        : function(inner, node, flags, takes_class);
  }

  Id function(Node node, Node whole, unsigned flags, bool takes_class) {
    const Id of = declared(owner()).kind == Kind::shape && node["name"] ? owner() : 0;
    flags |= (node["return_type"] ? typed : 0) | (node.has("async") ? async : 0) |
             (of != 0 && node["name"].text() == "__init__" ? constructor : 0);
    // Annotations and defaults are read outside, where no parameter hides a name.
    const Id result = node["return_type"] ? annotation(node["return_type"]) : term(Op::null);
    std::vector<std::tuple<Node, Id, unsigned>> parameters;
    for (const Node each : node["parameters"]) {
      Node named = each["name"] ? each["name"] : (each["type"] ? each.first() : each);
      const bool is_splat = named.is("list_splat_pattern") || named.is("dictionary_splat_pattern");
      named = is_splat ? named.first() : named;
      const Id written = annotation(each["type"]);
      visit(each["value"]);
      if (named.is("identifier")) {
        parameters.emplace_back(named, is_splat ? 0 : written, each["type"] ? typed : 0);
      }
    }
    const Id id = declare(Kind::function, node["name"], whole, result, flags);
    const Scope inside(*this, id);
    const Ids outer_names = std::exchange(outer_names_, {});
    const Id outer_self = self_;
    bool is_self = of != 0 && (flags & shared) == 0;
    for (const auto& [named, written, its_flags] : parameters) {
      if (std::exchange(is_self, false)) {
        declare(Kind::variable, named, named, term(takes_class ? Op::declared : Op::self, of),
                typed);
        self_ = word(named);
      } else {
        declare(Kind::parameter, named, named, written, its_flags);
      }
    }
    const Id value = visit(node["body"]);
    if (node.is("lambda")) {
      add_value(id, value);
    }
    outer_names_ = outer_names;
    self_ = outer_self;
    return term(Op::declared, id);
  }

  Id shape(Node node, Node whole) {
    Ids bases;
    bool is_protocol = false;
    for (const Node each : node["superclasses"]) {
      const std::string_view text = each.text().substr(0, each.text().find('['));
      const std::string_view plain = text.substr(text.rfind('.') + 1);
      is_protocol |= plain == "Protocol";
      if (each.is("keyword_argument") || text::is_listed(plain, "Protocol Generic object ABC")) {
        visit(each);
      } else {
        bases.push_back(annotation(each));
      }
    }
    const Id id = declare(Kind::shape, node["name"], whole, 0, is_protocol ? signature : 0);
    declared(id).bases = list(bases);
    const Scope inside(*this, id);
    return visit(node["body"]);
  }

  Id assignment(Node node) {
    const Id written = annotation(node["type"]);
    const Id value = node["right"] ? visit(node["right"]) : term(Op::null);
    store(node["left"], node, node["type"] ? written : value, node["type"] ? typed : 0);
    return value;
  }

  void store(Node target, Node whole, Id value, unsigned flags) {
    if (target.is("identifier")) {
      const Id known = declared_here(word(target));
      if (std::ranges::count(outer_names_, word(target)) > 0) {
        assign(name(target), value);
      } else if (known != 0 && declared(known).kind == Kind::variable && flags == 0) {
        add_value(known, value);
        name(target);
      } else if (known != 0 && declared(known).kind == Kind::parameter) {
        add_value(known, value);
      } else {
        declare(Kind::variable, target, whole, value, flags);
      }
    } else if (target.is("attribute") && self_ != 0 && target["object"].is("identifier") &&
               word(target["object"]) == self_) {
      store_field(target["attribute"], value, flags);
      visit(target);
    } else if (target.is("pattern_list") || target.is("tuple_pattern") || target.is("tuple") ||
               target.is("list_pattern")) {
      Id place = 0;
      for (const Node each : target) {
        store(each, whole, applied(Op::nth, value, place++), 0);
      }
    } else if (target.is("list_splat_pattern") || target.is("as_pattern_target")) {
      store(target.first(), whole, target.is("as_pattern_target") ? value : 0, 0);
    } else {
      visit(target);
    }
  }

  void store_field(Node named, Id value, unsigned flags) {
    const Id of = enclosing({Kind::shape});
    const Id known = member_of(of, word(named));
    if (known == 0) {
      set_type(declare_in(of, Kind::variable, word(named), named, named,
                          flags | (flags == 0 ? optional : 0)),
               value);
    } else if (declared(known).kind == Kind::variable) {
      add_value(known, value);
    }
  }

  // In a pattern, a name on its own is given a value.
  Id captures(Node node) {
    for (const Node each : node) {
      const bool is_head =
          each == node.first() && (node.is("class_pattern") || node.is("keyword_pattern"));
      const Node named =
          each.is("dotted_name") && each.first() == each.last() ? each.first() : each;
      if (named.is("identifier") && !is_head) {
        store(named, named, 0, 0);
      } else if (each.is("dotted_name")) {
        visit(each);
      } else {
        captures(each);
      }
    }
    return 0;
  }

  Id with_alias(Node node) {
    for (const Node each : node) {
      if (!each.is("as_pattern")) {
        visit(each);
      } else if (node.is("except_clause")) {
        store(each["alias"], each, annotation(each.first()), 0);
      } else {
        const Id entered = term(Op::member, visit(each.first()), word("__enter__"));
        store(each["alias"], each, call(entered), 0);
      }
    }
    return 0;
  }

  Id branch(Node node) {
    const Node condition = node["condition"];
    const Node tested = condition["arguments"].first();
    const Node by = condition["arguments"].last();
    for (const Node each : node) {
      if (!each.is_in("consequence") || condition["function"].text() != "isinstance" ||
          !tested.is("identifier") || !by.is("identifier") || !is_in_function() ||
          text::contains(each.text(), " =")) {
        visit(each);
        continue;
      }
      // A block of its own would also take the names that it assigns, so it must assign none.
      const Scope block(*this);
      declare(Kind::variable, tested, tested, type(name(word(by))), typed);
      visit(each);
    }
    return 0;
  }

  Id self_ = 0;     // The word for it in this method.
  Ids outer_names_; // Declared `global` or `nonlocal` in this function.
};

} // namespace

std::unique_ptr<Builder> python_reader(const Tree& tree) {
  return std::make_unique<PythonReader>(tree);
}

} // namespace wolf::facts
