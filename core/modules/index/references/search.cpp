#include "modules/index/references/search.hpp"

#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::references {
namespace {

bool is_among(const Refs& refs, Ref ref) { return std::ranges::find(refs, ref) != refs.end(); }

bool defines(Ref ref) { return facts::is_definition(ref.unit->declarations[ref.id]); }

// A variable that is given a name, and so may hold a definition.
bool is_copy(Ref ref) {
  const Op given = ref.unit->terms[ref->type].op;
  return ref->kind == Kind::variable &&
         (given == Op::name || given == Op::member || given == Op::declared || given == Op::module);
}

// Prototypes beside a definition are no rivals of it.
std::vector<Found> contenders(const std::vector<Found>& found) {
  std::vector<Found> bodies;
  std::ranges::copy_if(found, std::back_inserter(bodies), [](const Found& each) {
    return each.ref.family() != Family::c || !each.ref->has(facts::signature);
  });
  return bodies.empty() ? found : bodies;
}

// Whether code in one of these languages can use what the other defines.
bool can_meet(const Unit& one, const Unit& other) {
  const auto group = [](const Unit& unit) -> std::string {
    const std::string extension = platform::extension_of(unit.path);
    for (const char* kinds : {"java kt kts scala sc", "sh bash zsh ksh", "rb rake gemspec",
                              "ex exs", "tf tfvars hcl"}) {
      if (text::is_listed(extension, kinds)) {
        return kinds;
      }
    }
    return unit.family == Family::by_name ? extension
                                          : std::to_string(static_cast<int>(unit.family));
  };
  return group(one) == group(other);
}

} // namespace

bool is_called_unnamed(Ref definition) {
  const std::string_view name = definition.name();
  const bool is_operator =
      name.starts_with("operator") && name.size() > 8 && !text::is_word(name[8]);
  return definition->kind == Kind::function &&
         (is_operator || name.starts_with('~') ||
          (name.starts_with("__") && name.ends_with("__") && name != "__init__") ||
          (definition->has(facts::constructor) &&
           (definition.family() == Family::c || definition.family() == Family::csharp)));
}

Refs Search::definitions(std::string_view name) {
  Refs found;
  for (const size_t file : project_.files_that_mention(name, facts::Mention::any)) {
    const Unit* unit = project_.unit(file);
    std::ranges::copy_if(unit != nullptr ? unit->named(name) : Refs(), std::back_inserter(found),
                         [](Ref each) { return defines(each) && each->kind != Kind::space; });
  }
  return found;
}

Refs Search::with_twins(Ref definition) {
  Refs twins{definition};
  const Family family = definition.family();
  if (family == Family::c && !definition->has(facts::local)) {
    const bool is_private = definition->has(facts::shared) && !definition.is_member();
    for (const Ref each :
         is_private ? definition.unit->named(definition.name()) : definitions(definition.name())) {
      if (each != definition && each.family() == family && each->kind == definition->kind &&
          each->has(facts::signature) != definition->has(facts::signature) &&
          (is_private || each.is_member() || !each->has(facts::shared)) &&
          resolver_.space_of(each) == resolver_.space_of(definition) &&
          resolver_.has_same_parameters({each}, {definition})) {
        twins.push_back(each);
      }
    }
  } else if (family == Family::script || family == Family::python) {
    for (const Ref each : definition.unit->named(definition.name())) {
      const bool is_accessor_or_overload =
          ((each->flags | definition->flags) & (facts::signature | facts::getter)) != 0;
      if (each != definition && each->parent == definition->parent && is_accessor_or_overload &&
          each->kind == definition->kind &&
          each->has(facts::shared) == definition->has(facts::shared)) {
        twins.push_back(each);
      }
    }
  }
  return twins;
}

Refs Search::inherited(Ref type, std::string_view name) {
  Refs found;
  std::ranges::transform(resolver_.member_of(type, name).found, std::back_inserter(found),
                         &Found::ref);
  return found;
}

// Whether a call of `base` may run `member`. Sure if it is declared to.
Search::Verdict Search::overrides(Ref member, Ref base) {
  const Family family = member.family();
  if (member == base || !base.is_member() || member.name() != base.name() ||
      family != base.family() || is_type(member->kind) ||
      ((member->flags | base->flags) & facts::constructor) != 0 ||
      (member->has(facts::shared) && is_nominal(family))) {
    return Verdict::no;
  }
  const Ref above = resolver_.owner_of(base);
  const Ref own = member.is_member() ? resolver_.owner_of(member) : Ref();
  if (!above || own == above) {
    return Verdict::no;
  }
  const bool are_functions = member->kind == Kind::function && base->kind == Kind::function;
  if (family == Family::go) {
    const auto is_there = [&](Ref each) {
      const Meaning meaning = resolver_.member_of(own, each.name());
      return !meaning.found.empty() || meaning.doubt != Doubt::none;
    };
    // A type that embeds this one may bring the other methods, so an embedded one needs only its
    // own.
    return above->kind == Kind::interface && are_functions && own &&
                   resolver_.has_same_parameters({member}, {base}) &&
                   (std::ranges::all_of(above.children(Kind::function), is_there) ||
                    is_embedded(own))
               ? Verdict::possible
               : Verdict::no;
  }
  if (family == Family::rust) {
    return member.parent()->kind == Kind::extension && resolver_.implements(member.parent(), above)
               ? Verdict::sure
               : Verdict::no;
  }
  if (own && resolver_.derives(own, above)) {
    return !is_nominal(family) || !are_functions || resolver_.has_same_parameters({member}, {base})
               ? Verdict::sure
               : Verdict::no;
  }
  const bool fits_by_members = (family == Family::script && above->kind == Kind::interface) ||
                               (family == Family::python && above->has(facts::signature));
  const bool is_value = member->kind == Kind::function || member.parent()->kind != Kind::interface;
  return fits_by_members && is_value && own && own->kind != Kind::interface ? Verdict::possible
                                                                            : Verdict::no;
}

bool Search::is_embedded(Ref type) {
  const auto [known, is_new] = embedded_.try_emplace(type);
  for (const size_t file : is_new ? project_.files_that_mention(type.name(), facts::Mention::any)
                                  : std::vector<size_t>()) {
    const Unit* unit = project_.unit(file);
    known->second = known->second ||
                    (unit != nullptr && std::ranges::any_of(unit->named(type.name()), [](Ref each) {
                       return each->kind == Kind::import && each.is_member();
                     }));
  }
  return known->second;
}

bool Search::is_in_doubt(const Meaning& meaning, Ref target) {
  if (meaning.doubt == Doubt::anything) {
    return true;
  }
  const Family family = target.family();
  if (!target.is_member()) {
    // A module can be passed around as a value.
    const bool is_in_module =
        family == Family::python || (family == Family::script && !target->has(facts::local));
    return (meaning.is_free || (is_in_module && meaning.doubt == Doubt::members)) &&
           !target->has(facts::local);
  }
  const bool is_added = target->has(facts::extends_first) ||
                        (target.parent()->kind == Kind::extension && !resolver_.owner_of(target));
  switch (meaning.doubt) {
  case Doubt::none:
    return false;
  case Doubt::added:
    return is_added;
  case Doubt::overriders:
    return is_added || ((target->kind == Kind::function || !is_nominal(family)) &&
                        (family == Family::go || family == Family::script ||
                         resolver_.has_outside_base(resolver_.owner_of(target)) ||
                         text::is_listed(target.name(), "toString equals hashCode clone ToString "
                                                        "Equals GetHashCode")));
  default:
    return true;
  }
}

Search::Judged Search::judge(const Meaning& meaning, const Refs& targets, bool is_own_name,
                             int depth) {
  const auto is_target = [&](const Found& each) { return is_among(targets, each.ref); };
  if (const auto hit = std::ranges::find_if(meaning.found, is_target); hit != meaning.found.end()) {
    const bool is_sure =
        meaning.doubt == Doubt::none && !meaning.is_free &&
        (!meaning.has_rivals || std::ranges::all_of(contenders(meaning.found), is_target));
    return {is_sure ? Verdict::sure : Verdict::possible, hit->ref};
  }
  for (const Ref target : targets) {
    for (const Found& each : meaning.is_direct ? std::vector<Found>() : meaning.found) {
      // A sibling of the receiver's class cannot be behind it.
      const bool is_reachable = !meaning.receiver || meaning.receiver->kind != Kind::shape ||
                                meaning.receiver->has(facts::signature) ||
                                target.family() == Family::go || !target.is_member() ||
                                resolver_.derives(resolver_.owner_of(target), meaning.receiver);
      if (is_reachable && overrides(target, each.ref) != Verdict::no) {
        return {Verdict::possible, target};
      }
    }
    if (is_own_name && is_in_doubt(meaning, target)) {
      return {Verdict::possible, target};
    }
  }
  constexpr int most_copies = 4;
  for (const Found& each : depth < most_copies ? meaning.found : std::vector<Found>()) {
    if (is_copy(each.ref)) {
      const bool keeps_name = each.ref.unit->name_in(each.ref->type) == targets[0].name();
      const auto [verdict, target] =
          judge(resolver_.meaning_behind(each.ref), targets, keeps_name, depth + 1);
      if (verdict != Verdict::no) {
        return {Verdict::possible, target};
      }
    }
  }
  return {Verdict::no, {}};
}

Search::Judged Search::judge(const Unit& unit, const facts::Use& use, const Refs& targets,
                             bool is_own_name) {
  const Meaning meaning = resolver_.meaning_of(unit, use);
  Judged judged = judge(meaning, targets, is_own_name);
  // Vue's templates see the members of the component's options.
  if (judged.first == Verdict::no && is_own_name && unit.path.ends_with(".vue") &&
      unit.terms[use.term].op == Op::name && meaning.found.empty() && targets[0].is_member()) {
    return {Verdict::possible, targets[0]};
  }
  if (judged.first == Verdict::no && use.role == facts::Role::call &&
      targets[0]->has(facts::constructor)) {
    for (const Found& each : meaning.found) {
      if (each.ref->kind == Kind::shape) {
        Meaning made = resolver_.constructors(unit, use.call, each);
        made.is_direct = true;
        judged = std::max(judged, judge(made, targets, false));
      }
    }
    if (meaning.found.empty() && (meaning.is_free || meaning.doubt >= Doubt::members)) {
      return {Verdict::possible, targets[0]};
    }
  }
  return judged;
}

// The other names under which the targets go on from this file.
void Search::add_aliases(const Unit& unit, const Wanted& wanted, const Refs& targets,
                         std::vector<Wanted>& names) {
  Refs sought = targets;
  for (const Ref target : targets) {
    if (target->has(facts::constructor)) {
      sought.push_back(resolver_.owner_of(target));
    }
  }
  const auto is_named = [&](Id term) {
    return unit.name_in(term) == wanted.name ||
           (unit.terms[term].op == Op::module && wanted.name == "default");
  };
  for (Id id = facts::whole_file + 1; id < unit.declarations.size(); ++id) {
    const Ref each = unit.at(id);
    if (each->name == 0 || each.name() == wanted.name) {
      continue;
    }
    // A subclass without a constructor of its own runs that of its base.
    const bool inherits = sought.size() > targets.size() && each->kind == Kind::shape &&
                          !is_nominal(unit.family) && resolver_.derives(each, sought.back());
    if (inherits || ((each->kind == Kind::import || is_copy(each)) && is_named(each->type) &&
                     judge(resolver_.meaning_behind(each), sought,
                           wanted.is_own_name && each->kind == Kind::import)
                             .first != Verdict::no)) {
      const bool stays = each->has(facts::local) || is_nominal(unit.family) ||
                         (unit.family == Family::script && each->kind == Kind::import &&
                          !each->has(facts::exported));
      const Wanted next{each.name(), stays ? &unit : nullptr, stays && each->kind == Kind::import};
      if (std::ranges::none_of(names, [&](const Wanted& known) {
            return known.name == next.name &&
                   (known.only_in == nullptr || known.only_in == next.only_in);
          })) {
        names.push_back(next);
      }
    }
  }
}

void Search::add_related(const Unit& unit, std::string_view name, const Refs& targets, Hits& hits) {
  for (const Ref each : unit.named(name)) {
    for (const Ref target : targets) {
      if (!defines(each) ||
          (is_among(targets, each) && (unit.family != Family::c || !each->has(facts::signature)))) {
        break;
      }
      Verdict verdict =
          each == target || (each->has(facts::constructor) && resolver_.owner_of(each) == target)
              ? Verdict::sure
              : std::max(overrides(each, target), overrides(target, each));
      if (verdict != Verdict::no && each.parent()->kind == Kind::object) {
        verdict = std::min(verdict, judge(resolver_.expected_member(each), targets, true).first);
      }
      if (verdict != Verdict::no) {
        hits.push_back({&unit, each->line, each->kind == Kind::function ? each : Ref(), target,
                        verdict == Verdict::sure, false, false, true});
        break;
      }
    }
  }
}

void Search::search_file(const Unit& unit, const Wanted& wanted, const Refs& targets,
                         std::vector<Wanted>& names, Hits& hits) {
  const uint32_t hash = facts::hash_of(wanted.name);
  const Id word = unit.word(wanted.name);
  std::set<uint32_t> import_lines;
  for (const facts::Declaration& each : unit.declarations) {
    if (each.kind == Kind::import && unit.name_in(each.type) == wanted.name) {
      import_lines.insert(each.line);
    }
  }
  for (const facts::Use& use : unit.uses) {
    const auto [op, first, second] = unit.terms[use.term];
    const bool is_loose = op == Op::loose;
    if (is_loose
            ? first != hash || !wanted.is_own_name
            : word == 0 ||
                  word != (op == Op::name ? first
                                          : (op == Op::member ? second : unit.at(first)->name))) {
      continue;
    }
    const auto [verdict, target] = unit.family != targets[0].family()
                                       ? Judged(Verdict::possible, targets[0])
                                       : judge(unit, use, targets, wanted.is_own_name);
    // In some languages a call needs no parentheses.
    const bool is_call = use.role == facts::Role::call ||
                         (verdict != Verdict::no && target->kind == Kind::function &&
                          !target->has(facts::constructor) &&
                          (unit.family == Family::by_name || target->has(facts::getter)));
    const bool is_import = !is_call && import_lines.contains(use.line);
    if (verdict != Verdict::no) {
      hits.push_back({&unit, use.line, use.holder == 0 ? Ref() : unit.at(use.holder), target,
                      verdict == Verdict::sure, is_call, is_import});
    }
  }
  if (unit.family == targets[0].family()) {
    add_aliases(unit, wanted, targets, names);
  }
}

Hits Search::uses_of(const Refs& targets, bool with_related) {
  Hits hits;
  std::map<std::pair<std::string_view, Family>, Refs> groups;
  for (const Ref target : targets) {
    groups[{target.name(), target.family()}].push_back(target);
  }
  for (const auto& [key, group] : groups) {
    const bool is_local = std::ranges::all_of(
        group, [&](Ref each) { return each->has(facts::local) && each.unit == group[0].unit; });
    std::vector<Wanted> names{{key.first, is_local ? group[0].unit : nullptr}};
    for (const Ref target : group) {
      const std::string_view type = target->has(facts::constructor) ? target.parent().name() : "";
      if (!type.empty() && std::ranges::count(names, type, &Wanted::name) == 0) {
        names.push_back({type, nullptr, key.second == Family::by_name});
      }
    }
    constexpr size_t most_names = 2000;
    for (size_t next = 0; next < std::min(names.size(), most_names); ++next) {
      const Wanted wanted = names[next];
      for (const size_t file : wanted.only_in != nullptr ? std::vector{wanted.only_in->file}
                                                         : project_.files_that_mention(
                                                               wanted.name, facts::Mention::any)) {
        const Unit* unit = project_.unit(file);
        if (unit == nullptr ||
            std::ranges::none_of(group, [&](Ref each) { return can_meet(*unit, *each.unit); })) {
          continue;
        }
        search_file(*unit, wanted, group, names, hits);
        if (with_related && next == 0 && unit->family == key.second) {
          add_related(*unit, wanted.name, group, hits);
        }
      }
    }
  }
  return hits;
}

} // namespace wolf::references
