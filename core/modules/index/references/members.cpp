// The members of types and objects, with what they inherit.
#include "modules/index/references/resolver.hpp"

#include "util/platform/paths.hpp"

#include <algorithm>

namespace wolf::references {
namespace {

void add_new(std::vector<Found>& list, const std::vector<Found>& more) {
  for (const Found& each : more) {
    if (std::ranges::find(list, each.ref, &Found::ref) == list.end()) {
      list.push_back(each);
    }
  }
}

// In JavaScript a class and its instances have members of their own.
void keep_those_of(bool is_class, Refs& members) {
  const auto is_other = [&](Ref each) { return each->has(facts::shared) != is_class; };
  if (!std::ranges::all_of(members, is_other) ||
      (!members.empty() && members[0].parent()->kind == Kind::shape && !is_class)) {
    std::erase_if(members, is_other);
  }
}

} // namespace

Meaning Resolver::member(const Unit* from, const Value& of, std::string_view name, Want want) {
  if (!may_go_on()) {
    return {.doubt = Doubt::anything};
  }
  const Deeper deeper(depth_);
  switch (of.sort) {
  case Sort::null:
    return {.value = of, .doubt = Doubt::members};
  case Sort::outside: {
    Value inner = of;
    inner.name = joined(of.name, name);
    const bool is_variable = of.importer != nullptr && !of.parts.empty();
    inner.parts = {Value()}; // What a module exports may be a value, whose type is not known.
    return {.value = std::move(inner),
            .doubt = of.is_open ? Doubt::members : (is_variable ? Doubt::overriders : Doubt::added),
            .is_free = of.is_open};
  }
  case Sort::foreign:
  case Sort::tuple:
    return member_of_foreign(from->family, of, name);
  case Sort::module:
    return module_member(of, name, want);
  case Sort::space: {
    Meaning meaning = in_space(from, of.name, name, want);
    if (meaning.found.empty()) {
      meaning.value = {.sort = Sort::space, .name = joined(of.name, name)};
      meaning.doubt = of.is_open ? Doubt::members : Doubt::added;
      meaning.is_free = from->family == Family::c && !of.name.starts_with("std");
    }
    return meaning;
  }
  case Sort::either:
  case Sort::both:
    return member_of_several(from, of, name, want);
  case Sort::function: {
    const Ref function = of.overloads[0].ref;
    const Value whole{.sort = Sort::type, .ref = function};
    Meaning meaning =
        parts_of(function).size() > 1 ? member_of_type(whole, {}, name, want) : Meaning();
    meaning.doubt = meaning.found.empty() ? Doubt::members : Doubt::none;
    return meaning;
  }
  case Sort::type:
  case Sort::instance:
    break;
  default:
    return {.doubt = Doubt::members};
  }
  const bool is_type_itself = of.sort == Sort::type;
  const Value self = is_type_itself ? instance_of(from->family, of, {}) : of;
  if (of.ref->kind == Kind::alias || of.ref->kind == Kind::type_parameter) {
    return member(from, self, name, want);
  }
  Meaning meaning = member_of_type(of, self, name, want);
  meaning.receiver = of.ref;
  meaning.is_direct = is_type_itself && of.ref->kind == Kind::shape && is_nominal(from->family);
  if (meaning.found.empty()) {
    if (Meaning added = added_member(from->family, self, name); !added.found.empty()) {
      return added;
    }
    // The value may have been narrowed to a subtype, in ways that are not followed.
    meaning.doubt =
        std::max(meaning.doubt, from->family == Family::java ? Doubt::overriders : Doubt::members);
  }
  return meaning;
}

Meaning Resolver::member_of_several(const Unit* from, const Value& of, std::string_view name,
                                    Want want) {
  Meaning all;
  Values others;
  Doubt doubt = Doubt::none;
  bool has_unknown = of.parts.empty();
  for (const Value& part : of.parts) {
    Meaning meaning = member(from, part, name, want);
    if (of.sort == Sort::both && !meaning.found.empty()) {
      return meaning;
    }
    all.has_rivals =
        all.has_rivals || meaning.has_rivals || (!all.found.empty() && !meaning.found.empty());
    add_new(all.found, meaning.found);
    has_unknown = has_unknown || part.sort == Sort::unknown || part.sort == Sort::method;
    doubt = std::max(doubt, meaning.doubt);
    all.is_free = all.is_free || meaning.is_free;
    if (meaning.found.empty() && meaning.value.sort != Sort::unknown) {
      others.push_back(meaning.value);
    }
  }
  // Code that runs has ruled out the parts that lack the member.
  all.doubt = has_unknown ? Doubt::members : (all.found.empty() ? doubt : Doubt::none);
  all.is_free = all.is_free && all.found.empty();
  all.value = others.empty() || has_unknown ? Value() : any_of(others);
  return all;
}

Meaning Resolver::member_of_foreign(Family family, const Value& of, std::string_view name) {
  if (of.sort == Sort::tuple && name.size() == 1 && name[0] >= '0' && name[0] <= '9') {
    return {.value = of.part(static_cast<size_t>(name[0] - '0'))};
  }
  if (of.name == "Record") {
    return {.value = element_of(of), .doubt = Doubt::members};
  }
  Meaning meaning = added_member(family, of, name);
  meaning.value = library_member(of, name);
  // A type from outside can hand its argument's members on, as Vue's Ref and Rust's Deref do.
  const bool may_forward = of.is_open && !of.parts.empty() &&
                           element_of(of).sort == Sort::unknown && family != Family::java &&
                           family != Family::go;
  if (meaning.found.empty()) {
    meaning.doubt = may_forward ? Doubt::members : (of.is_open ? Doubt::overriders : Doubt::added);
  }
  return meaning;
}

// A C# extension method, or a method of a Rust `impl` for a type from outside.
Meaning Resolver::added_member(Family family, const Value& of, std::string_view name) {
  Meaning meaning;
  if (family != Family::csharp && family != Family::rust) {
    return meaning;
  }
  for (const Ref each : project_.declaring(name, family)) {
    const Refs parameters = each.children(Kind::parameter);
    if (each->has(facts::extends_first) && !parameters.empty()) {
      const Fit how = fit(family, value_of(Found{parameters[0]}), of);
      if (how != Fit::no) {
        meaning.found.push_back({each});
      }
      meaning.doubt = how == Fit::maybe ? Doubt::added : meaning.doubt;
    } else if (each.parent()->kind == Kind::extension && of.sort == Sort::foreign &&
               each.parent().name() == of.name && !owner_of(each)) {
      meaning.found.push_back({each});
    }
  }
  meaning.has_rivals = meaning.found.size() > 1;
  return meaning;
}

// `steps_up` gets the number of bases between the type and the member.
Meaning Resolver::member_of_type(const Value& of, const Value& self, std::string_view name,
                                 Want want, int* steps_up) {
  if (!may_go_on()) {
    return {.doubt = Doubt::anything};
  }
  const Deeper deeper(depth_);
  const Family family = of.ref.family();
  Meaning own;
  for (const Ref part : parts_of(of.ref)) {
    Refs members = part->kind == Kind::function ? Refs() : part.members(name);
    if (members.empty()) {
      continue;
    }
    if (family == Family::script) {
      keep_those_of(of.sort == Sort::type, members);
    }
    Env env = part == of.ref ? of.env : bind(part, of.parts, of.env);
    if (of.ref->name != 0 && self.sort == Sort::instance) {
      env = std::make_shared<const Bindings>(Bindings{.self = self, .outer = std::move(env)});
    }
    const Meaning meaning = among(std::move(members), want, env);
    own.has_rivals = own.has_rivals || (family == Family::rust && !own.found.empty());
    add_new(own.found, meaning.found);
  }
  if (family == Family::rust && own.found.size() > 1) {
    std::vector<Found> suited;
    std::ranges::copy_if(own.found, std::back_inserter(suited), [&](const Found& each) {
      return (each.ref->kind == Kind::function) == (want == Want::call);
    });
    own.found = suited.empty() ? own.found : suited;
  }
  const bool is_only_assigned = std::ranges::all_of(own.found, [](const Found& each) {
    return each.ref->kind == Kind::variable && each.ref->has(facts::optional);
  });
  const bool may_be_overloaded = !own.found.empty() && own.found[0].ref->kind == Kind::function &&
                                 (family == Family::java || family == Family::csharp);
  if (!is_only_assigned && !may_be_overloaded) {
    return own;
  }
  Meaning above = inherited(of, self, name, want, steps_up);
  if (own.found.empty() || (is_only_assigned && !above.found.empty())) {
    above.searched.push_back(of.ref.unit);
    std::ranges::transform(parts_of(of.ref), std::back_inserter(above.searched), &Ref::unit);
    if (!above.found.empty() || above.doubt != Doubt::none) {
      above.searched.clear();
    }
    return above;
  }
  std::erase_if(above.found, [&](const Found& each) {
    return is_only_assigned || std::ranges::any_of(own.found, [&](const Found& mine) {
             return has_same_parameters(mine, each);
           });
  });
  add_new(own.found, above.found);
  return own;
}

Meaning Resolver::inherited(const Value& of, const Value& self, std::string_view name, Want want,
                            int* steps_up) {
  const Family family = of.ref.family();
  Meaning best;
  int fewest = 0;
  for (Value base : bases_of(of)) {
    int steps = 0;
    const bool is_own = base.sort == Sort::instance;
    base.sort = is_own ? of.sort : base.sort;
    Meaning meaning =
        is_own ? member_of_type(base, family == Family::go ? base : self, name, want, &steps)
               : member(of.ref.unit, base, name, want);
    if (meaning.found.empty()) {
      if (best.found.empty()) {
        best.doubt =
            std::max({best.doubt, meaning.doubt, is_own ? Doubt::none : Doubt::overriders});
        best.value = best.value.sort == Sort::unknown ? meaning.value : best.value;
        best.searched.insert(best.searched.end(), meaning.searched.begin(), meaning.searched.end());
      }
    } else if (best.found.empty() || (family == Family::go && steps < fewest) ||
               (family == Family::python &&
                owner_of(meaning.found[0].ref) != owner_of(best.found[0].ref) &&
                derives(owner_of(meaning.found[0].ref), owner_of(best.found[0].ref)))) {
      best = std::move(meaning);
      fewest = steps;
    } else if (family == Family::java || family == Family::csharp) {
      std::erase_if(meaning.found, [&](const Found& each) {
        return std::ranges::any_of(
            best.found, [&](const Found& first) { return has_same_parameters(first, each); });
      });
      add_new(best.found, meaning.found);
    }
  }
  if (steps_up != nullptr) {
    *steps_up = fewest + 1;
  }
  return best;
}

// The declaration, and the others that give the same type members.
const Refs& Resolver::parts_of(Ref type) {
  const auto [known, is_new] = parts_.try_emplace(type, Refs{type});
  const Family family = type.family();
  if (!is_new || type->name == 0 || family == Family::python || family == Family::java) {
    return known->second;
  }
  Refs named;
  if (family == Family::script || type->has(facts::local)) {
    named = type.unit->named(type.name());
  } else if (family == Family::go) {
    for (const size_t file :
         project_.files_that_declare(type.name(), platform::parent_of(type.unit->path))) {
      const Unit* unit = project_.unit(file);
      std::ranges::copy(unit != nullptr ? unit->named(type.name()) : Refs(),
                        std::back_inserter(named));
    }
  } else {
    named = project_.declaring(type.name(), family);
  }
  Refs parts{type};
  for (const Ref each : named) {
    bool is_part = false;
    if (each->kind == Kind::extension) {
      const facts::Term& written = each.unit->terms[each->type];
      const Meaning meaning =
          look_up(*each.unit, written.op == Op::type ? written.first : each->type,
                  family == Family::script ? Want::value : Want::type);
      is_part = std::ranges::count(meaning.found, type, &Found::ref) > 0;
    } else if (each != type && family == Family::script) {
      is_part =
          each->parent == type->parent && each->has(facts::local) == type->has(facts::local) &&
          (each->kind == Kind::space ||
           (each->kind == Kind::interface && is_type(type->kind) && !each->has(facts::local)));
    } else if (each != type && family == Family::csharp) {
      is_part =
          each->kind == type->kind && space_of(each) == space_of(type) &&
          each.children(Kind::type_parameter).size() == type.children(Kind::type_parameter).size();
    }
    if (is_part) {
      parts.push_back(each);
    }
  }
  return known->second = std::move(parts);
}

Values Resolver::bases_of(const Value& of) {
  Values bases;
  if (of.sort != Sort::instance && of.sort != Sort::type) {
    return bases;
  }
  const Family family = of.ref.family();
  for (const Ref part : parts_of(of.ref)) {
    const bool is_object = part->kind == Kind::object;
    if (is_object || is_type(part->kind) || part->kind == Kind::extension) {
      std::ranges::move(values(*part.unit, is_object ? part->type : part->bases, of.env),
                        std::back_inserter(bases));
    }
    for (const Ref target : family == Family::rust ? part.members("Target") : Refs()) {
      bases.push_back(value(*target.unit, target->type)); // Of `impl Deref`.
    }
  }
  // `type A B` has B's fields, and its methods only if B is an interface.
  if (family == Family::go && of.ref->type != 0) {
    bases.push_back(value(*of.ref.unit, of.ref->type, of.env));
  }
  return bases;
}

Ref Resolver::owner_of(Ref member_ref) {
  begin();
  const Ref around = member_ref.parent();
  return around->kind == Kind::extension ? self_of(around, {}).ref : around;
}

const Resolver::Ancestors& Resolver::ancestors_of(Ref type) {
  begin();
  const auto [known, is_new] = ancestors_.try_emplace(type);
  Ancestors& all = known->second;
  if (!is_new || !type) {
    return all;
  }
  const Deeper deeper(depth_);
  all.types.insert(parts_of(type).begin(), parts_of(type).end());
  Values bases = bases_of({.sort = Sort::instance, .ref = type});
  if (type.family() == Family::script && type->kind == Kind::shape) {
    std::ranges::move(values(*type.unit, type->type, {}), std::back_inserter(bases));
  } else if (type->kind == Kind::object) {
    bases = {expected(type)};
  }
  for (size_t next = 0; next < bases.size(); ++next) {
    const Value base = bases[next];
    if (base.sort == Sort::instance) {
      const Ancestors& above = ancestors_of(base.ref);
      if (&above != &all) {
        all.types.insert(above.types.begin(), above.types.end());
      }
      all.has_outside = all.has_outside || above.has_outside;
    } else if (base.sort == Sort::both || base.sort == Sort::either) {
      bases.insert(bases.end(), base.parts.begin(), base.parts.end());
    } else {
      all.has_outside = true;
    }
  }
  return all;
}

bool Resolver::derives(Ref type, Ref base) { return ancestors_of(type).types.contains(base); }

bool Resolver::has_outside_base(Ref type) { return !type || ancestors_of(type).has_outside; }

bool Resolver::implements(Ref extension, Ref trait) {
  begin();
  return std::ranges::count(values(*extension.unit, extension->bases, {}), trait, &Value::ref) > 0;
}

Meaning Resolver::member_of(Ref type, std::string_view name) {
  begin();
  const Value self{.sort = Sort::instance, .ref = type};
  return member_of_type(self, self, name, Want::value);
}

} // namespace wolf::references
