#include "modules/index/facts/script.hpp"

namespace wolf::facts {

Id ScriptReader::module_named(Node text) {
  return text.is("string") ? term(Op::module, word(text.first().text())) : 0;
}

bool ScriptReader::is_loaded_module(Node node) const {
  return node.is("call_expression") && node["arguments"].first().is("string") &&
         (node["function"].is("import") || node["function"].text() == "require");
}

Id ScriptReader::imports(Node node) {
  if (node.is("import_alias")) {
    declare(Kind::import, node.first(), node, type_name(node.last()), std::exchange(exports_, 0));
    return 0;
  }
  skip(node.find("import_attribute"));
  if (const Node clause = node.find("import_require_clause")) {
    declare(Kind::import, clause.first(), node, module_named(clause["source"]));
  }
  const Id module = module_named(node["source"]);
  for (const Node part : node.find("import_clause")) {
    if (part.is("identifier")) {
      declare(Kind::import, part, part, term(Op::member, module, word("default")));
      name(part);
    } else if (part.is("namespace_import")) {
      declare(Kind::import, part.first(), part, module);
    }
    for (const Node each : part.is("named_imports") ? part : Node()) {
      declare(Kind::import, each["alias"] ? each["alias"] : each["name"], each,
              member(module, each["name"]));
    }
  }
  return 0;
}

Id ScriptReader::exports(Node node) {
  constexpr unsigned hidden = exported | export_only;
  const Id module = module_named(node["source"]);
  for (const Node part : node) {
    if (part.is("decorator")) {
      visit(part);
    } else if (part.is("namespace_export")) {
      declare(Kind::import, part.first(), part, module, hidden);
    } else if (part.is_in("declaration")) {
      exports_ = node.has("default") ? 0 : exported;
      visit(part);
      exports_ = 0;
      if (node.has("default")) {
        declare(Kind::import, word("default"), part["name"], part, name(word(part["name"])),
                hidden);
      }
    } else if (part.is("export_clause")) {
      for (const Node each : part) {
        const Node named = each["name"];
        declare(Kind::import, each["alias"] ? each["alias"] : named, each,
                node["source"] ? member(module, named) : name(named), hidden);
      }
    } else if (!part.is_in("source") && !node.has("namespace")) {
      export_value(word("default"), {}, node, part, node.has("=") ? whole_module : 0);
    }
  }
  if (node.has("*") && !node.has("namespace_export")) {
    add_base(owner(), module);
  }
  return 0;
}

// After `var app = module.exports = value` or `var app = exports`, the variable is the module.
Node ScriptReader::past_exports(Node named, Node value) {
  const auto is_exports = [](Node node) {
    return node.text() == "exports" || node.text() == "module.exports";
  };
  bool is_module = is_exports(value);
  for (; value.is("assignment_expression") && is_exports(value["left"]); value = value["right"]) {
    skip(value["left"]);
    is_module = true;
  }
  if (is_module) {
    set_type(declare_in(whole_file, Kind::import, word("default"), named, named,
                        exported | export_only | whole_module),
             name(word(named)));
  }
  return value;
}

// `export default value`, `module.exports = value` or `exports.name = value`.
void ScriptReader::export_value(Id text, Node named, Node whole, Node value, unsigned flags) {
  flags |= exported | export_only;
  const auto add = [&](Kind kind, Id its_name, Node place, Node all, unsigned its_flags) {
    return declare_in(whole_file, kind, its_name, place, all, its_flags);
  };
  if ((flags & whole_module) != 0 && value.is("object")) {
    for (const Node each : value) {
      if (each.is("shorthand_property_identifier")) {
        set_type(add(Kind::import, word(each), each, each, exported | export_only), name(each));
      } else if (each.is("pair")) {
        export_value(key_of(each["key"]), each["key"], each, each["value"], 0);
      } else if (each.is("method_definition")) {
        fill_function(
            add(Kind::function, key_of(each["name"]), each["name"], each, exported | export_only),
            each, 0);
      } else {
        add_base(whole_file, visit(each.first()));
      }
    }
    return;
  }
  const bool is_anonymous = !value["name"] || value["name"].text() == named.text();
  if (is_function(value) && is_anonymous) {
    fill_function(add(Kind::function, text, named, whole, flags), value, 0);
    return;
  }
  const Id held = visit(value);
  const bool names_another = value.is("identifier") || value.is("member_expression") ||
                             is_loaded_module(value) || is_function(value) ||
                             (value.is("class") && value["name"]);
  set_type(add(names_another ? Kind::import : Kind::variable, text, named, whole, flags), held);
}

} // namespace wolf::facts
