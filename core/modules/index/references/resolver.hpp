// Works out what names mean across files, by scope, imports and declared types. Where it cannot
// tell, it says so; it never picks the likeliest.
#pragma once

#include "modules/index/references/library.hpp"

#include <optional>
#include <set>

namespace wolf::references {

enum class Want : uint8_t { value, call, type };

class Resolver {
public:
  explicit Resolver(Project& project) : project_(project) {}

  Project& project() const { return project_; }

  Meaning meaning_of(const Unit& unit, const facts::Use& use);
  // Of the term that an import or a variable is given.
  Meaning meaning_behind(Ref alias);
  // The constructors that a use which makes `type` runs.
  Meaning constructors(const Unit& unit, Id call, const Found& type);
  // For a member of an object literal, the one of the type that the object's place expects.
  Meaning expected_member(Ref member);

  // The type that has this member; none if it lies outside the project.
  Ref owner_of(Ref member);
  // Also true for the type itself.
  bool derives(Ref type, Ref base);
  bool has_outside_base(Ref type);
  // For a Rust `impl`.
  bool implements(Ref extension, Ref trait);
  Meaning member_of(Ref type, std::string_view name);
  // False only if they surely differ.
  bool has_same_parameters(const Found& one, const Found& other);
  std::string space_of(Ref declaration);

private:
  struct Call {
    const Unit* unit = nullptr;
    Id term = 0;
    Env env{};
  };
  struct Ancestors {
    std::set<Ref> types;
    bool has_outside = false;
  };
  struct Known {
    std::optional<Value> value;
    int depth = 0; // At which it is being worked out.
  };

  // values.cpp
  void begin();
  bool may_go_on();
  Value value(const Unit& unit, Id term, const Env& env = {});
  Value work_out(const Unit& unit, Id term, const Env& env);
  Value part_of(const Unit& unit, const facts::Term& term, const Value& whole);
  Values values(const Unit& unit, Id list, const Env& env);
  Value value_of(const Meaning& meaning);
  Value value_of(const Found& found);
  Value variable_value(const Found& found);
  Value self_of(Ref type, const Env& env);
  Value instance_of(Family family, const Value& type, const Values& arguments);
  Env bind(Ref generic, const Values& arguments, Env outer);
  Value expected(Ref declaration);

  // names.cpp
  Meaning look_up(const Unit& unit, Id term, Want want, const Env& env = {});
  Meaning name_in(const Unit& unit, std::string_view name, Id context, Want want);
  Meaning name_in_space(Ref space, std::string_view name, Want want);
  Meaning taken_over(Ref space, std::string_view name, Want want);
  Meaning free_name(const Unit& unit, std::string_view name, Want want);
  Meaning among(Refs declarations, Want want, const Env& env = {});

  // modules.cpp
  Meaning in_package(const Unit& unit, std::string_view name, bool from_inside);
  Meaning in_space(const Unit* from, std::string_view space, std::string_view name, Want want);
  void keep_nearest(const Unit& from, Meaning& meaning);
  Value module(const Unit& importer, std::string_view name);
  Meaning module_member(const Value& of, std::string_view name, Want want);
  std::string_view joined(std::string_view outer, std::string_view inner);

  // members.cpp
  Meaning member(const Unit* from, const Value& of, std::string_view name, Want want);
  Meaning member_of_several(const Unit* from, const Value& of, std::string_view name, Want want);
  Meaning member_of_foreign(Family family, const Value& of, std::string_view name);
  Meaning member_of_type(const Value& of, const Value& self, std::string_view name, Want want,
                         int* steps_up = nullptr);
  Meaning inherited(const Value& of, const Value& self, std::string_view name, Want want,
                    int* steps_up);
  Meaning added_member(Family family, const Value& of, std::string_view name);
  const Refs& parts_of(Ref type);
  Values bases_of(const Value& of);
  const Ancestors& ancestors_of(Ref type);

  // calls.cpp
  Value result_of(const Value& callee, const Call& call, const Values& types);
  Value result_of(const Found& function, const Call& call, const Values& types);
  Value callable(const Value& callee);
  Value callee_of(const Call& call, Values& types);
  Value parameter_of(const Value& callee, const Call& call, const Values& types, size_t place);
  Env inferred(const Found& function, const Call& call, const Values& types, bool from_callbacks);
  void match(Ref function, Id type, const Value& given, Bindings& bindings, int depth);
  Arguments arguments_of(const Call& call);

  // overloads.cpp
  enum class Fit : uint8_t { no, maybe, yes, exact };
  std::vector<Found> overloads_for(std::vector<Found> functions, const Call& call);
  Values parameter_values(const Found& function, size_t count);
  Fit fit(Family family, const Value& parameter, const Value& argument);

  Project& project_;
  std::unordered_map<uint64_t, Known> known_; // By file and term.
  std::map<Ref, Refs> parts_;
  std::map<Ref, Ancestors> ancestors_;
  std::map<std::pair<std::string_view, Family>, std::map<std::string, Refs, std::less<>>> spaces_;
  std::set<std::string, std::less<>> texts_;
  Refs following_; // The imports, aliases and spaces that the current question has led through.
  int depth_ = 0;
  int steps_ = 0;
  int64_t all_steps_ = 0;
  // The least depth whose answer the current one rests on, and that is still open.
  int unsettled_ = 0;
};

// Counts one level of a question that may lead to itself.
class Deeper {
public:
  explicit Deeper(int& depth) : depth_(++depth) {}
  Deeper(const Deeper&) = delete;
  Deeper& operator=(const Deeper&) = delete;
  ~Deeper() { --depth_; }

private:
  int& depth_;
};

// Holds a declaration in a list while the question leads through it.
class Following {
public:
  Following(Refs& list, Ref ref) : list_(list) { list.push_back(ref); }
  Following(const Following&) = delete;
  Following& operator=(const Following&) = delete;
  ~Following() { list_.pop_back(); }

private:
  Refs& list_;
};

inline bool is_type(Kind kind) {
  return kind == Kind::shape || kind == Kind::interface || kind == Kind::alias;
}

// A declaration or a module of the project.
inline bool is_found(const Meaning& meaning) {
  return !meaning.found.empty() || (meaning.value.sort == Sort::module && meaning.value.ref);
}

inline bool is_settled(const Meaning& meaning) {
  return !meaning.found.empty() || meaning.value.sort != Sort::unknown || meaning.is_free ||
         meaning.doubt != Doubt::none;
}

// Java, C# and C++: types are related only by what they declare, and functions have overloads.
inline bool is_nominal(Family family) {
  return family == Family::java || family == Family::csharp || family == Family::c;
}

} // namespace wolf::references
