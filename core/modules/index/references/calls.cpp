// What a call gives, and what it expects of its arguments.
#include "modules/index/references/resolver.hpp"

#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::references {

Value Resolver::callee_of(const Call& call, Values& types) {
  const Unit& unit = *call.unit;
  Id callee = unit.terms[call.term].first;
  if (unit.terms[callee].op == Op::with_types) {
    types = values(unit, unit.terms[callee].second, call.env);
    callee = unit.terms[callee].first;
  }
  const Op op = unit.terms[callee].op;
  // Only in these languages can a call name something else than a value does.
  const bool differs = unit.family == Family::java || unit.family == Family::rust;
  return differs && (op == Op::name || op == Op::member)
             ? value_of(look_up(unit, callee, Want::call, call.env))
             : value(unit, callee, call.env);
}

Arguments Resolver::arguments_of(const Call& call) {
  const std::vector<Id> terms =
      call.term == 0 ? std::vector<Id>() : call.unit->items(call.unit->terms[call.term].second);
  const auto at = [this, call, terms](size_t place) {
    return place < terms.size() ? value(*call.unit, terms[place], call.env) : Value();
  };
  return {terms.size(), at, [this, at](size_t place) { return result_of(at(place), {}, {}); }};
}

// The function that runs when a value of some type is called.
Value Resolver::callable(const Value& callee) {
  if (callee.sort == Sort::both) {
    for (const Value& part : callee.parts) {
      if (Value function = callable(part); function.sort == Sort::function) {
        return function;
      }
    }
  }
  if (callee.sort != Sort::instance) {
    return callee;
  }
  const Ref type = callee.ref;
  if (type.family() == Family::go) {
    const Value behind = value(*type.unit, type->type, callee.env);
    return behind.sort == Sort::function ? behind : Value();
  }
  std::string_view name = type.family() == Family::python ? "__call__"
                          : type.family() == Family::c    ? "operator()"
                                                          : "()";
  for (const Ref each : type.family() == Family::java ? type.children(Kind::function) : Refs()) {
    name = each->has(facts::signature) ? each.name() : name;
  }
  const Meaning meaning = member_of_type(callee, callee, name, Want::call);
  return meaning.found.empty() ? Value() : value_of(meaning);
}

Value Resolver::result_of(const Value& callee, const Call& call, const Values& types) {
  if (!may_go_on()) {
    return {};
  }
  const Deeper deeper(depth_);
  const Family family = call.unit != nullptr ? call.unit->family : Family::script;
  const Op written =
      call.term == 0 ? Op::unknown : call.unit->terms[call.unit->terms[call.term].first].op;
  if (written == Op::type || written == Op::builtin || callee.sort == Sort::null) {
    Value made = callee;
    made.is_open = false;
    if (made.sort == Sort::foreign && made.parts.empty() &&
        text::is_listed(made.name, "Set Map ArrayList") && arguments_of(call).count == 1) {
      const Value given = loop_value(family, arguments_of(call).at(0));
      made.parts = made.name == "Map" ? Values{given.part(0), given.part(1)} : Values{given};
    }
    return made.name == "Proxy" ? arguments_of(call).at(0) : made;
  }
  if (callee.sort == Sort::either) {
    Values results;
    for (const Value& part : callee.parts) {
      if (part.sort != Sort::foreign || part.is_open) {
        results.push_back(result_of(part, call, types));
      }
    }
    return any_of(results);
  }
  if (callee.sort == Sort::type) {
    const bool is_variant = family == Family::rust && callee.ref->has(facts::shared);
    return is_variant ? self_of(callee.ref.parent(), {})
                      : instance_of(callee.ref.family(), callee, types);
  }
  const Value function = callable(callee);
  if (function.sort != Sort::function) {
    const bool is_conversion = family == Family::go && function.sort == Sort::outside &&
                               text::is_listed(function.name, "string int int64 uint64 float64");
    return function.sort == Sort::unknown ? Value()
           : is_conversion                ? foreign(function.name)
                           : library_result(family, function, types, arguments_of(call));
  }
  Values results;
  for (const Found& each : overloads_for(function.overloads, call)) {
    results.push_back(result_of(each, call, types));
  }
  return any_of(results);
}

Value Resolver::result_of(const Found& function, const Call& call, const Values& types) {
  const Ref ref = function.ref;
  const bool is_typed = ref->has(facts::typed);
  if (!is_typed && ref->bases != 0 && ref->name != 0) { // const f: Type = () => ...
    if (Value declared = result_of(expected(ref), call, types); declared.sort != Sort::unknown) {
      return declared;
    }
  }
  const Op given = ref.unit->terms[ref->type].op;
  const bool depends = is_typed || given == Op::self || !ref.children(Kind::type_parameter).empty();
  Value result =
      value(*ref.unit, ref->type, depends ? inferred(function, call, types, true) : Env());
  if (!is_typed && given == Op::null) {
    return {}; // A subclass may return something.
  }
  const bool is_wrapped = ref->has(facts::async) && (!is_typed || ref.family() == Family::python);
  return is_wrapped ? foreign("Promise", {awaited(result)}) : result;
}

Value Resolver::parameter_of(const Value& callee, const Call& call, const Values& types,
                             size_t place) {
  if (!may_go_on()) {
    return {};
  }
  const Deeper deeper(depth_);
  if (callee.sort == Sort::either) {
    Values options;
    for (const Value& part : callee.parts) {
      if (Value each = parameter_of(part, call, types, place); each.sort != Sort::unknown) {
        options.push_back(std::move(each));
      }
    }
    return options.empty() ? Value() : any_of(options);
  }
  if (callee.sort == Sort::method) {
    return library_parameter(call.unit != nullptr ? call.unit->family : Family::script, callee,
                             place);
  }
  if (callee.sort == Sort::foreign) {
    return text::is_listed(callee.name,
                           "Function BiFunction Consumer BiConsumer Predicate Func Action")
               ? callee.part(place)
               : (callee.name == "Comparator" ? callee.part(0) : Value());
  }
  const bool makes = callee.sort == Sort::type ||
                     (callee.sort == Sort::instance && call.term != 0 &&
                      call.unit->terms[call.unit->terms[call.term].first].op == Op::type);
  const std::vector<Found> functions =
      makes ? constructors(*callee.ref.unit, 0, {callee.ref, callee.env}).found
            : callable(callee).overloads;
  Values options;
  for (const Found& each : overloads_for(functions, call)) {
    const Refs parameters = each.ref.children(Kind::parameter);
    if (parameters.empty() ||
        (place >= parameters.size() && !parameters.back()->has(facts::variadic))) {
      continue;
    }
    const Ref parameter = parameters[std::min(place, parameters.size() - 1)];
    const Value given = value_of(Found{parameter, inferred(each, call, types, false)});
    options.push_back(!parameter->has(facts::variadic) ? given
                      : given.sort == Sort::tuple      ? given.part(place + 1 - parameters.size())
                                                       : element_of(given));
  }
  return options.empty() ? Value() : any_of(options);
}

Meaning Resolver::constructors(const Unit& unit, Id call, const Found& type) {
  begin();
  Meaning meaning{.has_rivals = is_nominal(type.ref.family())};
  const Value self{.sort = Sort::instance, .ref = type.ref, .env = type.env};
  if (!meaning.has_rivals) {
    return member_of_type(
        self, self, type.ref.family() == Family::python ? "__init__" : "constructor", Want::value);
  }
  for (const Ref part : parts_of(type.ref)) {
    for (const Ref each : part.members(type.ref.name())) {
      if (each->has(facts::constructor)) {
        meaning.found.push_back({each, type.env});
      }
    }
  }
  meaning.found = overloads_for(std::move(meaning.found), {&unit, call});
  return meaning;
}

// A callback's parameters come from the other arguments, so it can tell only about the result.
Env Resolver::inferred(const Found& function, const Call& call, const Values& types,
                       bool from_callbacks) {
  const Ref ref = function.ref;
  if (!types.empty() || call.term == 0 || ref.children(Kind::type_parameter).empty()) {
    return bind(ref, types, function.env);
  }
  Bindings bindings{.outer = function.env};
  const std::vector<Id> given = call.unit->items(call.unit->terms[call.term].second);
  const Refs parameters = ref.children(Kind::parameter);
  const size_t skipped = ref->has(facts::extends_first) ? 1 : 0;
  for (size_t place = 0; place < given.size() && place + skipped < parameters.size(); ++place) {
    const facts::Term& term = call.unit->terms[given[place]];
    const bool is_literal = term.op == Op::declared && call.unit->at(term.first)->name == 0;
    const Ref parameter = parameters[place + skipped];
    if ((from_callbacks || !is_literal) && parameter->has(facts::typed)) {
      const Value argument = value(*call.unit, given[place], call.env);
      match(ref, parameter->type,
            parameter->has(facts::variadic) ? foreign("Array", {argument}) : argument, bindings, 0);
    }
  }
  return std::make_shared<const Bindings>(std::move(bindings));
}

// Binds the function's type parameters in `type` to the parts of `given` that stand in their place.
void Resolver::match(Ref function, Id type, const Value& given, Bindings& bindings, int depth) {
  constexpr int deepest = 6;
  if (depth > deepest || given.sort == Sort::unknown || given.sort == Sort::null) {
    return;
  }
  const Unit& unit = *function.unit;
  const auto [op, first, second] = unit.terms[type];
  if (op == Op::either || op == Op::both) {
    // Of `T | Box<T>`, only the side with a shape of its own tells anything.
    for (const Id side : {first, second}) {
      if (unit.terms[side].op != Op::type || unit.terms[side].second != 0) {
        match(function, side, given, bindings, depth + 1);
      }
    }
    for (const Id side : {first, second}) {
      match(function, side, given, bindings, depth + 1);
    }
  } else if (op == Op::declared && unit.at(first)->kind == Kind::function) {
    match(function, unit.at(first)->type, result_of(given, {}, {}), bindings, depth + 1);
  } else if (op == Op::type && unit.terms[first].op == Op::declared &&
             unit.at(unit.terms[first].first).parent() == function && second == 0) {
    bindings.types.emplace_back(unit.at(unit.terms[first].first), given);
  } else if ((op == Op::type || op == Op::builtin) && second != 0) {
    const Value pattern = value(unit, type);
    const bool is_alike =
        pattern.sort == given.sort && pattern.ref == given.ref &&
        (pattern.name == given.name || pattern.parts.size() == given.parts.size());
    const std::vector<Id> arguments = unit.items(second);
    for (size_t place = 0; is_alike && place < arguments.size(); ++place) {
      match(function, arguments[place], given.part(place), bindings, depth + 1);
    }
  }
}

} // namespace wolf::references
