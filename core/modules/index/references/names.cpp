// What a name means where it stands.
#include "modules/index/references/resolver.hpp"

#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::references {
namespace {

bool suits(Ref declaration, Want want) {
  const Kind kind = declaration->kind;
  if (kind == Kind::import || kind == Kind::space) {
    return true;
  }
  if (want == Want::type) {
    return is_type(kind);
  }
  if (declaration.family() == Family::java) {
    return want == Want::call ? kind == Kind::function || declaration->has(facts::getter)
                              : kind != Kind::function;
  }
  if (declaration.family() == Family::rust && declaration.is_member() && kind != Kind::shape) {
    return (want == Want::call) == (kind == Kind::function);
  }
  return !is_type(kind) || (kind == Kind::shape && declaration.family() != Family::c);
}

// A JavaScript file without imports and exports declares globals.
bool is_module(const Unit& unit) {
  return std::ranges::any_of(unit.declarations, [](const facts::Declaration& each) {
    return each.kind == Kind::import || (each.has(facts::exported) && each.kind != Kind::space);
  });
}

} // namespace

Meaning Resolver::meaning_of(const Unit& unit, const facts::Use& use) {
  begin();
  const bool makes = use.call != 0 && unit.terms[unit.terms[use.call].first].op == Op::type;
  Meaning meaning = look_up(unit, use.term,
                            makes || use.role == facts::Role::type ? Want::type
                            : use.role == facts::Role::call        ? Want::call
                                                                   : Want::value);
  const bool are_functions = std::ranges::all_of(
      meaning.found, [](const Found& each) { return each.ref->kind == Kind::function; });
  if (is_nominal(unit.family) && meaning.found.size() > 1 && are_functions) {
    meaning.found = overloads_for(std::move(meaning.found), {&unit, use.call});
    meaning.has_rivals = true;
  }
  return meaning;
}

Meaning Resolver::meaning_behind(Ref alias) {
  begin();
  return look_up(*alias.unit, alias->type, Want::value);
}

Meaning Resolver::look_up(const Unit& unit, Id term, Want want, const Env& env) {
  if (!may_go_on()) {
    return {.doubt = Doubt::anything};
  }
  const Deeper deeper(depth_);
  const auto [op, first, second] = unit.terms[term];
  switch (op) {
  case Op::declared:
    return among({unit.at(first)}, want, env);
  case Op::name:
    return name_in(unit, unit.words[first], second, want);
  case Op::member: {
    const Op of = unit.terms[first].op;
    // What stands before the dot of a type's name is a type, a module or a space.
    const bool is_path = want == Want::type && (of == Op::name || of == Op::member);
    Meaning meaning = member(&unit,
                             of == Op::module ? module(unit, unit.words[unit.terms[first].first])
                             : is_path        ? value_of(look_up(unit, first, Want::type, env))
                                              : value(unit, first, env),
                             unit.words[second], want);
    meaning.is_direct = meaning.is_direct || of == Op::super;
    return meaning;
  }
  case Op::module: {
    const Value whole = module(unit, unit.words[first]);
    Refs assigned = whole.ref ? whole.ref.members("default") : Refs();
    std::erase_if(assigned, [](Ref each) { return !each->has(facts::whole_module); });
    return assigned.empty() ? Meaning{.value = whole} : among(assigned, want);
  }
  case Op::loose:
    return {.doubt = Doubt::anything};
  default:
    return {.value = value(unit, term, env)};
  }
}

// Follows imports, and leaves out what the place cannot mean.
Meaning Resolver::among(Refs declarations, Want want, const Env& env) {
  constexpr size_t comparisons_a_step = 64;
  steps_ += static_cast<int>(declarations.size() * following_.size() / comparisons_a_step);
  std::erase_if(declarations, [&](Ref each) {
    return (each->has(facts::constructor) && is_nominal(each.family())) ||
           (each->kind == Kind::import && std::ranges::count(following_, each) > 0);
  });
  const bool is_strict = !declarations.empty() && declarations[0].family() == Family::java &&
                         want != Want::value && declarations[0].is_member();
  if (is_strict || std::ranges::any_of(declarations, [&](Ref each) { return suits(each, want); })) {
    std::erase_if(declarations, [&](Ref each) { return !suits(each, want); });
  }
  Meaning meaning;
  for (const Ref each : declarations) {
    const Op given = each.unit->terms[each->type].op;
    if (each->kind != Kind::import || given == Op::type) {
      meaning.found.push_back({each, env});
      continue;
    }
    const Following following(following_, each);
    Meaning behind = look_up(*each.unit, each->type, want);
    if (declarations.size() == 1) {
      return behind;
    }
    meaning.found.insert(meaning.found.end(), behind.found.begin(), behind.found.end());
    meaning.value = behind.value;
    meaning.is_free = meaning.is_free || behind.is_free;
  }
  meaning.is_free = meaning.is_free && meaning.found.empty();
  return meaning;
}

Meaning Resolver::name_in(const Unit& unit, std::string_view name, Id context, Want want) {
  for (Ref place = unit.at(context); place; place = place.parent()) {
    Meaning meaning;
    if (place->kind == Kind::file || place->kind == Kind::space) {
      meaning = name_in_space(place, name, want);
      const bool sees_further = unit.family != Family::rust && unit.family != Family::java;
      if (is_settled(meaning)) {
        return meaning;
      }
      if (!sees_further) {
        break;
      }
    } else if (unit.family == Family::python) {
      meaning = among(place.id == context ? place.members(name) : Refs(), want);
    } else if (place->kind != Kind::function && std::ranges::count(following_, place) == 0) {
      const Following following(following_, place); // Its bases are named from inside it.
      const Value whole = place->kind == Kind::extension ? value(unit, place->type) : Value();
      const Value self = whole.sort == Sort::space ? whole : self_of(place, {});
      meaning = self.sort == Sort::instance ? member_of_type(self, self, name, want)
                                            : member(&unit, self, name, want);
      meaning.receiver = self.ref;
    }
    if (!meaning.found.empty()) {
      return meaning;
    }
  }
  return free_name(unit, name, want);
}

Meaning Resolver::name_in_space(Ref space, std::string_view name, Want want) {
  const Family family = space.family();
  Refs own = space.members(name);
  const bool is_shared = is_nominal(family) || family == Family::go;
  std::erase_if(own, [&](Ref each) {
    return is_shared ? each->kind != Kind::import : each->has(facts::export_only);
  });
  if (family == Family::script && space->kind == Kind::space) {
    for (const Ref other : space.parent().members(space.name())) {
      std::ranges::copy(other != space ? other.members(name) : Refs(), std::back_inserter(own));
    }
  }
  Meaning meaning = among(std::move(own), want);
  if (!is_settled(meaning) && is_shared) {
    meaning = family == Family::go
                  ? in_package(*space.unit, name, true)
                  : in_space(space.unit,
                             space->kind == Kind::file ? "" : joined(space_of(space), space.name()),
                             name, want);
  }
  if (is_settled(meaning) || family == Family::script) {
    return meaning;
  }
  Meaning other = taken_over(space, name, want);
  return is_found(other) ? other : meaning;
}

// Through `import *`, `export *`, `using namespace` and the like.
Meaning Resolver::taken_over(Ref space, std::string_view name, Want want) {
  Meaning all;
  if (std::ranges::count(following_, space) > 0) {
    return all;
  }
  const Following following(following_, space);
  for (const Id term : space.unit->items(space->bases)) {
    if (space.family() == Family::c && space.unit->terms[term].op == Op::module) {
      continue;
    }
    Meaning meaning = member(space.unit, value(*space.unit, term), name, want);
    if (is_found(meaning)) {
      return meaning;
    }
    all.is_free = all.is_free || meaning.is_free;
    all.doubt = meaning.value.sort == Sort::outside ? Doubt::added : all.doubt;
    all.searched.insert(all.searched.end(), meaning.searched.begin(), meaning.searched.end());
  }
  return all;
}

Meaning Resolver::free_name(const Unit& unit, std::string_view name, Want want) {
  const Value outside{.sort = Sort::outside, .name = name};
  if (unit.family == Family::script) {
    if (is_script_global(name)) {
      return {.value = outside};
    }
    Refs globals = project_.declaring(name, unit.family);
    std::erase_if(globals, [](Ref each) {
      return each->parent != facts::whole_file || each->has(facts::local) ||
             each->kind == Kind::extension || is_module(*each.unit);
    });
    Meaning meaning = among(globals, want);
    meaning.has_rivals = true;
    meaning.is_free = meaning.found.empty() || is_module(unit);
    meaning.value = {.sort = Sort::outside, .name = name, .is_open = true};
    return meaning;
  }
  if (unit.family == Family::go) {
    for (const Ref each : unit.whole().children(Kind::import)) {
      const Value package = each->has(facts::typed) ? Value() : value(unit, each->type);
      if (package.sort == Sort::module && package.ref.name() == name) {
        return {.value = package};
      }
    }
    Meaning meaning = in_package(unit, name, true);
    meaning.value = outside;
    return meaning;
  }
  if (unit.family == Family::csharp) {
    for (const Ref each : project_.declaring("global using", unit.family)) {
      if (Meaning meaning = taken_over(each, name, want); !meaning.found.empty()) {
        return meaning;
      }
    }
  }
  if (unit.family == Family::rust) {
    const Value crate = module(unit, name);
    return {.value = crate.sort == Sort::module ? crate : outside,
            .is_free = crate.sort != Sort::module};
  }
  // It may be a variable that a base class from outside, or a macro, declares.
  const bool is_open = unit.family != Family::csharp && name != "std" && !name.empty() &&
                       (unit.family == Family::c || text::is_lower(name[0]));
  return {.value = is_nominal(unit.family)
                       ? Value{.sort = Sort::space, .name = name, .is_open = is_open}
                       : outside,
          .doubt = unit.family == Family::c ? Doubt::anything : Doubt::none,
          .is_free = is_nominal(unit.family)};
}

} // namespace wolf::references
