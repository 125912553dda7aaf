// From terms to values.
#include "modules/index/references/resolver.hpp"

#include <algorithm>
#include <limits>

namespace wolf::references {

void Resolver::begin() {
  if (depth_ == 0) {
    all_steps_ += std::exchange(steps_, 0);
    unsettled_ = std::numeric_limits<int>::max();
  }
}

bool Resolver::may_go_on() {
  constexpr int deepest = 160;
  // A search that has taken long leaves its further hard questions open.
  const int most_steps = all_steps_ < 3'000'000 ? 20'000 : 300;
  if (++steps_ < most_steps && depth_ < deepest) {
    return true;
  }
  unsettled_ = 0;
  return false;
}

Value Resolver::value(const Unit& unit, Id term, const Env& env) {
  if (term == 0 || !may_go_on()) {
    return {};
  }
  const Deeper deeper(depth_);
  if (env) {
    return work_out(unit, term, env);
  }
  Known& known = known_[(uint64_t{unit.file} << 32U) | term];
  if (known.value) {
    return *known.value;
  }
  if (known.depth != 0) {
    // As in `node = node.parent`: the circle adds nothing to what else the variable holds.
    unsettled_ = std::min(unsettled_, known.depth);
    return {.sort = Sort::null};
  }
  known.depth = depth_;
  const int outer = std::exchange(unsettled_, std::numeric_limits<int>::max());
  Value result = work_out(unit, term, env);
  known.depth = 0;
  if (unsettled_ >= depth_) {
    known.value = result;
    unsettled_ = outer;
  } else {
    unsettled_ = std::min(unsettled_, outer);
  }
  return result;
}

Values Resolver::values(const Unit& unit, Id list, const Env& env) {
  Values all;
  for (const Id item : unit.items(list)) {
    all.push_back(value(unit, item, env));
  }
  return all;
}

Value Resolver::work_out(const Unit& unit, Id term, const Env& env) {
  const facts::Term& held = unit.terms[term];
  const auto [op, first, second] = held;
  switch (op) {
  case Op::null:
    return {.sort = Sort::null};
  case Op::declared:
  case Op::name:
  case Op::member:
  case Op::module:
    return value_of(look_up(unit, term, Want::value, env));
  case Op::self:
    return self_of(unit.at(first), env);
  case Op::super: {
    Values bases = bases_of(self_of(unit.at(first), {}));
    return bases.size() == 1 ? bases.front() : Value{.sort = Sort::both, .parts = std::move(bases)};
  }
  case Op::type:
    return instance_of(unit.family, value_of(look_up(unit, first, Want::type, env)),
                       values(unit, second, env));
  case Op::builtin:
    return foreign(unit.words[first], values(unit, second, env));
  case Op::with_types:
    return value(unit, first, env);
  case Op::call:
  case Op::argument: {
    const Call call{&unit, op == Op::call ? term : first, env};
    Values types;
    const Value callee = callee_of(call, types);
    return op == Op::call ? result_of(callee, call, types)
                          : parameter_of(callee, call, types, second);
  }
  case Op::expected:
    return expected(unit.at(first));
  case Op::either:
    return any_of({value(unit, first, env), value(unit, second, env)});
  case Op::both:
    return {.sort = Sort::both, .parts = {value(unit, first, env), value(unit, second, env)}};
  case Op::tuple:
    return {.sort = Sort::tuple, .parts = values(unit, first, env)};
  case Op::index:
  case Op::key:
  case Op::each:
  case Op::nth:
  case Op::await:
  case Op::exact:
    return part_of(unit, held, value(unit, first, env));
  default:
    return {};
  }
}

Value Resolver::part_of(const Unit& unit, const facts::Term& term, const Value& whole) {
  if (whole.sort == Sort::either) {
    Values parts;
    for (const Value& each : whole.parts) {
      parts.push_back(part_of(unit, term, each));
    }
    return any_of(parts);
  }
  if (term.op == Op::exact || term.op == Op::await || whole.sort == Sort::null) {
    Value same = term.op == Op::await ? awaited(whole) : whole;
    same.is_open = same.is_open && term.op != Op::exact;
    return same;
  }
  if (whole.sort == Sort::tuple && term.op == Op::nth) {
    return whole.part(term.second);
  }
  if (unit.family == Family::go && (whole.sort == Sort::type || whole.sort == Sort::function)) {
    return whole; // List[int] reads like a subscript.
  }
  if (whole.sort == Sort::instance && may_go_on()) {
    const Deeper deeper(depth_);
    if (unit.family == Family::go) {
      return part_of(unit, term, value(*whole.ref.unit, whole.ref->type, whole.env));
    }
    if (term.op == Op::nth && unit.family == Family::rust) {
      return value_of(member(&unit, whole, joined("", std::to_string(term.second)), Want::value));
    }
    if (const Meaning indexer = member(&unit, whole, "[]", Want::value);
        term.op != Op::each && !indexer.found.empty()) {
      return value(*indexer.found[0].ref.unit, indexer.found[0].ref->type, indexer.found[0].env);
    }
    for (const Value& base : bases_of(whole)) {
      if (Value found = part_of(unit, term, base); found.sort != Sort::unknown) {
        return found;
      }
    }
    const bool is_array = unit.family == Family::c && term.op == Op::index &&
                          member(&unit, whole, "operator[]", Want::value).found.empty();
    return is_array ? whole : Value(); // A pointer is taken for what it points to.
  }
  return term.op == Op::key                                 ? key_of(whole)
         : term.op == Op::each || whole.sort == Sort::tuple ? loop_value(unit.family, whole)
                                                            : element_of(whole);
}

Value Resolver::value_of(const Meaning& meaning) {
  if (meaning.found.empty()) {
    return meaning.value;
  }
  Value functions{.sort = Sort::function};
  Values others;
  for (const Found& each : meaning.found) {
    if (each.ref->kind == Kind::function && !each.ref->has(facts::getter)) {
      functions.overloads.push_back(each);
    } else if (meaning.has_rivals || others.empty()) {
      others.push_back(value_of(each));
    } else if (each.ref->kind == Kind::shape) {
      others.front() = value_of(each); // As in `typedef struct x x`.
    }
  }
  if (meaning.has_rivals && !is_nominal(meaning.found[0].ref.family())) {
    for (const Found& each : std::exchange(functions.overloads, {})) {
      others.push_back(value_of(each));
    }
  }
  if (!functions.overloads.empty()) {
    return functions;
  }
  if (meaning.doubt >= Doubt::members) {
    others.emplace_back();
  }
  return any_of(others);
}

Value Resolver::value_of(const Found& found) {
  const Ref ref = found.ref;
  switch (ref->kind) {
  case Kind::function:
    return ref->has(facts::getter) ? result_of(found, {}, {})
                                   : Value{.sort = Sort::function, .overloads = {found}};
  case Kind::object:
    return {.sort = Sort::instance, .ref = ref, .env = found.env};
  case Kind::file:
  case Kind::space:
    return is_nominal(ref.family())
               ? Value{.sort = Sort::space, .name = joined(space_of(ref), ref.name())}
               : Value{.sort = Sort::module, .ref = ref};
  case Kind::variable:
  case Kind::parameter:
    return variable_value(found);
  case Kind::import:
  case Kind::extension:
    return value(*ref.unit, ref->type, found.env);
  default:
    return {.sort = Sort::type, .ref = ref, .env = found.env};
  }
}

Value Resolver::variable_value(const Found& found) {
  const Ref ref = found.ref;
  if (ref->kind == Kind::parameter && !ref->has(facts::typed)) {
    const Refs all = ref.parent().children(Kind::parameter);
    const auto place = static_cast<size_t>(std::ranges::find(all, ref) - all.begin());
    const Value given =
        ref->has(facts::variadic) ? Value() : parameter_of(expected(ref.parent()), {}, {}, place);
    return given.sort == Sort::unknown && ref.family() == Family::script
               ? value(*ref.unit, ref->type)
               : given;
  }
  Value held = value(*ref.unit, ref->type, ref->has(facts::typed) ? found.env : Env());
  if (ref.family() == Family::script && parts_of(ref).size() > 1) {
    return {.sort = Sort::both, .parts = {{.sort = Sort::type, .ref = ref}, std::move(held)}};
  }
  return held;
}

Value Resolver::self_of(Ref type, const Env& env) {
  for (const Bindings* each = env.get(); each != nullptr; each = each->outer.get()) {
    if (each->self.sort != Sort::unknown) {
      return each->self;
    }
  }
  if (type->kind != Kind::extension) {
    return {.sort = Sort::instance, .ref = type};
  }
  if (type.family() == Family::script) {
    const Meaning named = look_up(*type.unit, type->type, Want::value);
    return named.found.empty() ? Value() : Value{.sort = Sort::instance, .ref = named.found[0].ref};
  }
  return instance_of(type.family(), value(*type.unit, type->type), {});
}

Value Resolver::instance_of(Family family, const Value& type, const Values& arguments) {
  switch (type.sort) {
  case Sort::outside:
  case Sort::space: {
    const Value first = arguments.empty() ? Value() : arguments.front();
    return type.name == "ReturnType"     ? result_of(first, {}, {})
           : type.name == "InstanceType" ? instance_of(family, first, {})
           : type.is_open && type.sort == Sort::outside && type.importer != nullptr
               ? Value()
               : library_value(family, type.name, arguments, true);
  }
  case Sort::function:
    return family == Family::script && type.overloads[0].ref->name != 0
               ? Value{.sort = Sort::instance, .ref = type.overloads[0].ref}
           : family == Family::script ? result_of(type, {}, {})
                                      : type;
  case Sort::either:
  case Sort::both: {
    Values parts;
    for (const Value& each : type.parts) {
      parts.push_back(instance_of(family, each, arguments));
    }
    return type.sort == Sort::either ? any_of(parts) : Value{.sort = Sort::both, .parts = parts};
  }
  case Sort::instance:
  case Sort::foreign:
    return family == Family::script || family == Family::python ? Value() : type;
  case Sort::type:
    break;
  default:
    return {};
  }
  const Ref ref = type.ref;
  if (ref->kind == Kind::type_parameter) {
    for (const Bindings* each = type.env.get(); each != nullptr; each = each->outer.get()) {
      const auto bound = std::ranges::find(each->types, ref, &std::pair<Ref, Value>::first);
      if (bound != each->types.end() && bound->second.sort != Sort::unknown) {
        return bound->second;
      }
    }
    return value(*ref.unit, ref->type);
  }
  const Env env = bind(ref, arguments, type.env);
  if (ref->kind == Kind::alias) {
    if (std::ranges::count(following_, ref) > 0) {
      return {}; // A type that is made of itself would unfold without end.
    }
    const Following following(following_, ref);
    return value(*ref.unit, ref->type, env);
  }
  return {.sort = Sort::instance, .ref = ref, .parts = arguments, .env = env};
}

Env Resolver::bind(Ref generic, const Values& arguments, Env outer) {
  const Refs parameters = generic.children(Kind::type_parameter);
  Bindings bindings{.outer = outer};
  for (size_t place = 0; place < parameters.size(); ++place) {
    if (place < arguments.size()) {
      bindings.types.emplace_back(parameters[place], arguments[place]);
    } else if (parameters[place]->bases != 0 && generic->kind != Kind::function) {
      bindings.types.emplace_back(parameters[place],
                                  value(*generic.unit, parameters[place]->bases));
    }
  }
  return bindings.types.empty() ? std::move(outer)
                                : std::make_shared<const Bindings>(std::move(bindings));
}

Value Resolver::expected(Ref declaration) {
  if (declaration->bases != 0) {
    return value(*declaration.unit, declaration->bases);
  }
  const bool is_in_object = declaration.parent()->kind == Kind::object && declaration->name != 0;
  return is_in_object ? value_of(expected_member(declaration)) : Value();
}

Meaning Resolver::expected_member(Ref member_of_object) {
  begin();
  const Value whole = expected(member_of_object.parent());
  Meaning meaning = member(member_of_object.unit, whole, member_of_object.name(), Want::value);
  if (meaning.found.empty()) {
    meaning.value = part_of(*member_of_object.unit, {Op::index}, whole);
  }
  return meaning;
}

} // namespace wolf::references
