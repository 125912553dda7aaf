// What the standard libraries' containers and helpers do with the values in them.
#pragma once

#include "modules/index/references/value.hpp"

#include <functional>

namespace wolf::references {

// The value of an argument, and what it gives when called. Neither is worked out until it is asked.
struct Arguments {
  size_t count = 0;
  std::function<Value(size_t)> at;
  std::function<Value(size_t)> result_of;
};

// A value of the type `name`. For a pointer or another thin wrapper, the value inside.
Value library_value(Family family, std::string_view name, Values arguments, bool is_open);
// A global of JavaScript's or of its hosts.
bool is_script_global(std::string_view name);

// These take a foreign value.
Value element_of(const Value& container);
Value key_of(const Value& container);
Value loop_value(Family family, const Value& container);
Value awaited(const Value& value);
Value library_member(const Value& receiver, std::string_view name);

// These take a method, or a function or type from outside.
Value library_result(Family family, const Value& callee, const Values& types,
                     const Arguments& arguments);
// For a method that calls its argument, a foreign "Function" whose parts it passes.
Value library_parameter(Family family, const Value& method, size_t place);

} // namespace wolf::references
