// What a term stands for, as far as the project's declarations tell.
#pragma once

#include "modules/index/references/project.hpp"

namespace wolf::references {

struct Bindings;
// What type parameters and `this` stand for; null if nothing is known.
using Env = std::shared_ptr<const Bindings>;

struct Found {
  Ref ref;
  Env env{};
};

enum class Sort : uint8_t {
  unknown,
  null,
  outside,  // A module, type or function `name` that the project does not declare.
  foreign,  // A value of such a type, with the type arguments `parts`.
  method,   // The method `name` of the foreign value in `parts`.
  module,   // The file or inline module `ref`. If it was imported, by `name` from `importer`.
  space,    // The package or namespace `name`.
  type,     // The type `ref` itself.
  instance, // A value of the type `ref`, with the type arguments `parts`.
  function, // One of `overloads`.
  tuple,
  either,
  both,
};

struct Value {
  Sort sort = Sort::unknown;
  Ref ref{};
  std::string_view name{};
  std::vector<Value> parts{};
  Env env{};
  std::vector<Found> overloads{};
  const Unit* importer = nullptr;
  // For what seems to lie outside the project: whether its members may be the project's after all.
  bool is_open = false;

  Value part(size_t index) const { return index < parts.size() ? parts[index] : Value(); }
};
using Values = std::vector<Value>;

struct Bindings {
  std::vector<std::pair<Ref, Value>> types{};
  Value self{};
  Env outer{};
};

inline Value foreign(std::string_view name, Values parts = {}) {
  return {.sort = Sort::foreign, .name = name, .parts = std::move(parts)};
}
// Without nulls and repeats, and as itself if only one is left.
Value any_of(const Values& values);
bool is_same(const Value& one, const Value& other);

// Which other definitions of the name a use may mean, beside those that were found.
enum class Doubt : uint8_t {
  none,
  added,      // Members that the project adds to a type from outside.
  overriders, // Also those that may implement an interface from outside.
  members,    // Any member: the receiver is unknown.
  anything,
};

// What a name means at one place.
struct Meaning {
  std::vector<Found> found{};
  Value value{}; // If no declaration is found.
  Doubt doubt = Doubt::none;
  bool is_free = false;                // Nothing in reach declares it, so it may be any global.
  bool has_rivals = false;             // Only one of those found is meant.
  bool is_direct = false;              // No override can take the call, as with `super`.
  Ref receiver{};                      // The type whose member was looked for.
  std::vector<const Unit*> searched{}; // If it was missing from modules or types: their files.
};

} // namespace wolf::references
