// Which of the functions of one name a call's arguments leave.
#include "modules/index/references/resolver.hpp"

#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::references {
namespace {

// In the order in which each widens to the next.
constexpr std::string_view numbers = " byte short char int long float double decimal ";

std::string unboxed(std::string_view name) {
  return name == "Integer" ? "int" : (name == "Character" ? "char" : text::lower(name));
}

// A type that has no subtypes.
bool is_plain(std::string_view name) {
  return text::is_listed(unboxed(name), "byte short char int long float double decimal boolean "
                                        "bool string number array class char*");
}

bool takes(Ref function, size_t count) {
  const Refs parameters = function.children(Kind::parameter);
  const auto required = static_cast<size_t>(std::ranges::count_if(parameters, [](Ref each) {
    return !each->has(facts::optional) && !each->has(facts::variadic);
  }));
  const bool takes_more = !parameters.empty() && parameters.back()->has(facts::variadic);
  const size_t receiver = function->has(facts::extends_first) ? 1 : 0;
  if (const facts::Term& rest = function.unit->terms[takes_more ? parameters.back()->type : 0];
      rest.op == Op::tuple) { // ...rest: [A, B]
    const std::vector<Id> types = function.unit->items(rest.first);
    if (std::ranges::count(types, 0U) == 0) {
      return count + 1 == parameters.size() + types.size();
    }
  }
  return function->has(facts::variadic) ||
         (count + receiver >= required && (takes_more || count <= parameters.size()));
}

} // namespace

Values Resolver::parameter_values(const Found& function, size_t count) {
  Refs parameters = function.ref.children(Kind::parameter);
  if (function.ref->has(facts::extends_first) && count < parameters.size()) {
    parameters.erase(parameters.begin());
  }
  Values types;
  for (size_t place = 0; place < count && !parameters.empty(); ++place) {
    const Ref parameter = parameters[std::min(place, parameters.size() - 1)];
    const Value type = value_of(Found{parameter, function.env});
    types.push_back(parameter->has(facts::variadic) ? any_of({type, element_of(type)}) : type);
  }
  types.resize(count);
  return types;
}

bool Resolver::has_same_parameters(const Found& one, const Found& other) {
  begin();
  const Deeper deeper(depth_);
  const size_t count = one.ref.children(Kind::parameter).size();
  return count == other.ref.children(Kind::parameter).size() &&
         std::ranges::equal(parameter_values(one, count), parameter_values(other, count),
                            [](const Value& left, const Value& right) {
                              return left.sort == Sort::unknown || right.sort == Sort::unknown ||
                                     (left.ref == right.ref && left.name == right.name);
                            });
}

Resolver::Fit Resolver::fit(Family family, const Value& parameter, const Value& argument) {
  if (parameter.sort == Sort::either || argument.sort == Sort::either) {
    const bool is_choice = parameter.sort == Sort::either;
    Fit best = Fit::no;
    for (const Value& part : is_choice ? parameter.parts : argument.parts) {
      best = std::max(best, is_choice ? fit(family, part, argument) : fit(family, parameter, part));
    }
    return std::min(best, is_choice ? Fit::yes : Fit::maybe);
  }
  const bool is_foreign = parameter.sort == Sort::foreign;
  if (is_foreign && text::lower(parameter.name) == "object") {
    return argument.name == parameter.name ? Fit::exact : Fit::yes;
  }
  const bool wants_plain = is_foreign && is_plain(parameter.name);
  // Only Java has neither conversions of its users' own nor types that fit by their members.
  const Fit unrelated = family == Family::java ? Fit::no : Fit::maybe;
  if (parameter.sort == Sort::function) {
    return argument.sort == Sort::foreign && is_plain(argument.name) ? Fit::no : Fit::maybe;
  }
  if (!is_foreign && parameter.sort != Sort::instance) {
    return Fit::maybe;
  }
  switch (argument.sort) {
  case Sort::null:
    return wants_plain && text::is_lower(parameter.name[0]) && family == Family::java ? Fit::no
                                                                                      : Fit::maybe;
  case Sort::function:
    return wants_plain ? Fit::no : Fit::maybe;
  case Sort::instance:
    if (is_foreign) {
      return wants_plain ? Fit::no : (has_outside_base(argument.ref) ? Fit::maybe : unrelated);
    }
    return parameter.ref == argument.ref          ? Fit::exact
           : derives(argument.ref, parameter.ref) ? Fit::yes
           : family == Family::csharp             ? Fit::no
                                                  : unrelated;
  case Sort::foreign:
    break;
  default:
    return Fit::maybe;
  }
  if (!is_foreign) {
    return family == Family::c || (family == Family::script && !is_plain(argument.name))
               ? Fit::maybe
               : Fit::no;
  }
  if (parameter.name == argument.name) {
    return parameter.name != "Array" ? Fit::exact
                                     : fit(family, parameter.part(0), argument.part(0));
  }
  if (wants_plain && is_plain(argument.name) && family != Family::c) {
    const size_t to = numbers.find(" " + unboxed(parameter.name) + " ");
    const size_t from = numbers.find(" " + unboxed(argument.name) + " ");
    return unboxed(parameter.name) == unboxed(argument.name) ||
                   (to != std::string_view::npos && from < to && text::is_lower(parameter.name[0]))
               ? Fit::yes
               : Fit::no;
  }
  const bool takes_plain =
      text::is_listed(parameter.name, "Number CharSequence Comparable Serializable Type");
  return wants_plain || (is_plain(argument.name) && !takes_plain) ? unrelated : Fit::maybe;
}

std::vector<Found> Resolver::overloads_for(std::vector<Found> functions, const Call& call) {
  if (functions.size() < 2) {
    return functions;
  }
  const Family family = functions[0].ref.family();
  const auto keep_if_any = [&](const auto& stays) {
    std::vector<Found> kept;
    std::ranges::copy_if(functions, std::back_inserter(kept), stays);
    functions = kept.empty() ? functions : kept;
  };
  if (!is_nominal(family)) { // The body of a function with overloads is none of them.
    keep_if_any([](const Found& each) { return each.ref->has(facts::signature); });
  }
  constexpr size_t most_compared = 64;
  if (call.term == 0 || family == Family::go || functions.size() > most_compared) {
    return functions;
  }
  const Arguments arguments = arguments_of(call);
  // In C++ only the first declaration tells which parameters are optional.
  const std::vector<Found> all = functions;
  keep_if_any([&](const Found& each) {
    return std::ranges::any_of(all, [&](const Found& other) {
      return takes(other.ref, arguments.count) &&
             (other.ref == each.ref || (family == Family::c && other.ref->has(facts::signature) &&
                                        has_same_parameters(each, other)));
    });
  });
  if (functions.size() < 2 || family == Family::python) {
    return functions;
  }
  Values given;
  for (size_t place = 0; place < arguments.count; ++place) {
    given.push_back(arguments.at(place));
  }
  std::map<Ref, Values> wanted;
  for (const Found& each : functions) {
    wanted[each.ref] = parameter_values(each, given.size());
  }
  const auto holds_everywhere = [&](const auto& test) {
    for (size_t place = 0; place < given.size(); ++place) {
      if (!test(place)) {
        return false;
      }
    }
    return true;
  };
  keep_if_any([&](const Found& each) {
    return holds_everywhere([&](size_t place) {
      return fit(family, wanted[each.ref][place], given[place]) != Fit::no;
    });
  });
  const auto is_as_good = [&](const Found& one, const Found& other) {
    return holds_everywhere([&](size_t place) {
      const Value& mine = wanted[one.ref][place];
      const Value& theirs = wanted[other.ref][place];
      const Fit how = fit(family, mine, given[place]);
      return how == Fit::exact || is_same(mine, theirs) ||
             (how == Fit::yes && fit(family, theirs, given[place]) != Fit::exact &&
              fit(family, theirs, mine) >= Fit::yes);
    });
  };
  const std::vector<Found> left = functions;
  keep_if_any([&](const Found& each) {
    return std::ranges::none_of(left, [&](const Found& other) {
      return is_as_good(other, each) && !is_as_good(each, other);
    });
  });
  return functions;
}

} // namespace wolf::references
