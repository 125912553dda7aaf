// The reader of JavaScript and TypeScript.
#pragma once

#include "modules/index/facts/builder.hpp"

namespace wolf::facts {

class ScriptReader final : public Builder {
public:
  explicit ScriptReader(const Tree& tree) : Builder(Family::script, tree) {}

private:
  // script.cpp: statements and expressions.
  Id read(Node node) override;
  Id expression(Node node);
  Id compound(Node node);
  Id call_of(Node node);
  Id branch(Node node);
  void narrow(Node condition);
  Id loop(Node node);
  Id element_tag(Node node);
  Id assignment(Node node);
  Id assign_member(Node node, Node left, Node right);

  // script_declarations.cpp
  static bool is_function(Node node);
  Id function(Node node, Node named, Node whole, unsigned flags = 0);
  Id fill_function(Id id, Node node, Id self);
  void parameter(Node node, Id function_id);
  Id shape(Node node, Node named, Node whole, unsigned flags = 0);
  void class_member(Node node, Id shape_id);
  Id object(Node node);
  void property(Node node, Id self, unsigned flags);
  Id define(Node named, Node whole, Node value, Node annotation, Id self, unsigned flags);
  Id variables(Node node);
  void pattern(Node node, Node whole, Id value, Kind kind, unsigned flags);
  Id key_of(Node node);
  Id space(Node node);

  // script_modules.cpp
  Id module_named(Node text);
  Id imports(Node node);
  Id exports(Node node);
  void export_value(Id text, Node named, Node whole, Node value, unsigned flags);
  Node past_exports(Node named, Node value);
  bool is_loaded_module(Node node) const;

  // script_types.cpp
  Id type_in(Node node);
  Id rare_type(Node node);
  Id type_name(Node node);
  Ids types_in(Node node);
  void type_parameters(Node node);
  Id named_type(Node node);
  void type_members(Node body);

  Id this_ = 0;          // The term for `this`.
  Id base_ = 0;          // The type that the class extends.
  unsigned exports_ = 0; // The flags for the declaration that comes next.
};

} // namespace wolf::facts
