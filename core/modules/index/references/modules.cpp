// The members of modules, packages and namespaces.
#include "modules/index/references/resolver.hpp"

#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::references {
namespace {

bool is_header(std::string_view path) {
  return !text::is_listed(platform::extension_of(path), "c cc cpp cxx c++");
}

} // namespace

Meaning Resolver::in_package(const Unit& unit, std::string_view name, bool from_inside) {
  Refs found;
  for (const size_t file : project_.files_that_declare(name, platform::parent_of(unit.path))) {
    const Unit* other = project_.unit(file);
    const std::string_view package = other == nullptr ? "" : other->whole().name();
    if (package.empty() || (from_inside ? package != unit.whole().name()
                                        : package.ends_with("_test") || package == "main")) {
      continue;
    }
    std::ranges::copy_if(other->whole().members(name), std::back_inserter(found),
                         [](Ref each) { return each->kind != Kind::import; });
  }
  // Files for different systems may each declare it.
  if (std::ranges::any_of(found, [&](Ref each) { return from_inside && each.unit == &unit; })) {
    std::erase_if(found, [&](Ref each) { return each.unit != &unit; });
  }
  Meaning meaning = among(found, Want::value);
  if (found.empty()) {
    meaning.searched = {&unit};
  }
  return meaning;
}

std::string Resolver::space_of(Ref declaration) {
  std::string space;
  for (Ref outer = declaration.parent(); outer && outer->kind != Kind::file;
       outer = outer.parent()) {
    space = std::string(outer.name()) + (space.empty() ? "" : ".") + space;
  }
  return space;
}

Meaning Resolver::in_space(const Unit* from, std::string_view space, std::string_view name,
                           Want want) {
  const Family family = from->family;
  const auto [known, is_new] = spaces_.try_emplace({name, family});
  for (const Ref each : is_new ? project_.declaring(name, family) : Refs()) {
    const Kind around = each.parent()->kind;
    if (each->kind != Kind::extension && !each->has(facts::local) &&
        (around == Kind::file || around == Kind::space || around == Kind::extension)) {
      Refs& there = known->second[space_of(each)];
      if (each->kind != Kind::space || there.empty()) {
        there.push_back(each);
      }
    }
  }
  const auto there = known->second.find(space);
  Refs found = there == known->second.end() ? Refs() : there->second;
  std::erase_if(found, [&](Ref each) {
    const bool is_private = family == Family::c && !is_header(each.unit->path) &&
                            (each->has(facts::shared) || is_type(each->kind));
    // `void A::f()` is A's member, unless A is a namespace.
    return (is_private && each.unit != from) ||
           (each.parent()->kind == Kind::extension && owner_of(each));
  });
  Meaning meaning = among(std::move(found), want);
  keep_nearest(*from, meaning);
  return meaning;
}

// Separate programs in one repository may each declare a name.
void Resolver::keep_nearest(const Unit& from, Meaning& meaning) {
  const auto is_rival = [&](const Found& each) {
    const bool is_part = each.ref.family() == Family::csharp && is_type(each.ref->kind);
    return !each.ref->has(facts::signature) && each.ref->kind != Kind::alias && !is_part;
  };
  const auto rivals = [&] { return std::ranges::count_if(meaning.found, is_rival); };
  const auto keep_if_any = [&](const auto& is_near) {
    const auto stays = [&](const Found& each) { return is_rival(each) && is_near(*each.ref.unit); };
    // Overloads in several files are no rivals: the arguments choose among them.
    const auto goes = [&](const Found& each) {
      return is_rival(each) && !stays(each) &&
             std::ranges::any_of(meaning.found, [&](const Found& other) {
               return stays(other) &&
                      (each.ref->kind != Kind::function || from.path.ends_with(".c") ||
                       has_same_parameters(each, other));
             });
    };
    std::vector<Found> kept;
    std::ranges::remove_copy_if(meaning.found, std::back_inserter(kept), goes);
    meaning.found = std::move(kept);
  };
  constexpr int most_compared = 200;
  if (rivals() > 1 && rivals() < most_compared) {
    keep_if_any([&](const Unit& unit) { return &unit == &from; });
  }
  if (rivals() > 1 && rivals() < most_compared && from.family == Family::c) {
    std::set<size_t> included;
    for (const Id term : from.items(from.whole()->bases)) {
      if (from.terms[term].op == Op::module) {
        const std::vector<size_t>& files =
            project_.imported(from, from.words[from.terms[term].first]);
        included.insert(files.begin(), files.end());
      }
    }
    keep_if_any([&](const Unit& unit) { return included.contains(unit.file); });
  }
  meaning.has_rivals = rivals() > 1;
}

Value Resolver::module(const Unit& importer, std::string_view name) {
  if (is_nominal(importer.family)) {
    return {.sort = Sort::space};
  }
  const std::vector<size_t>& files = project_.imported(importer, name);
  for (const size_t file : files) {
    if (const Unit* unit = project_.unit(file)) {
      return {.sort = Sort::module, .ref = unit->whole(), .name = name, .importer = &importer};
    }
  }
  // An import that leads nowhere may still be the project's, by a setting that is not read.
  const std::string_view start = name.substr(0, name.find_first_of("/."));
  const bool is_open =
      importer.family == Family::go
          ? text::contains(name, "/") && project_.has_path_part(platform::file_name_of(name)) &&
                !project_.has_path("go.mod")
          : !files.empty() || text::starts_with_any(name, ".|@/|~|#|$|self::|super|crate") ||
                project_.has_path_part(start) ||
                (start.starts_with('@') && project_.has_path_part(start.substr(1)));
  if (importer.family == Family::python && is_open) { // It may be a package without __init__.py.
    return {.sort = Sort::module, .name = name, .importer = &importer};
  }
  return {.sort = Sort::outside, .name = name, .importer = &importer, .is_open = is_open};
}

Meaning Resolver::module_member(const Value& of, std::string_view name, Want want) {
  const Family family = of.ref ? of.ref.family() : Family::python;
  if (family == Family::go) {
    return in_package(*of.ref.unit, name, false);
  }
  Meaning meaning{.is_free = true};
  if (of.ref) {
    Refs own;
    for (const Ref part :
         of.ref->kind == Kind::file ? Refs{of.ref} : of.ref.parent().members(of.ref.name())) {
      std::ranges::copy(part.members(name), std::back_inserter(own));
    }
    const bool needs_export = family == Family::script && of.ref->kind == Kind::file;
    std::erase_if(own, [&](Ref each) { return needs_export && !each->has(facts::exported); });
    if (meaning = among(std::move(own), want); is_settled(meaning) || !meaning.searched.empty()) {
      return meaning;
    }
    meaning = name == "default" ? Meaning() : taken_over(of.ref, name, want);
    if (is_found(meaning)) {
      return meaning;
    }
  }
  if (family == Family::python && of.importer != nullptr) {
    const Value inner = module(
        *of.importer, of.name.ends_with('.') ? joined("", std::string(of.name) + std::string(name))
                                             : joined(of.name, name));
    if (inner.ref || !of.ref || project_.has_path_part(name)) {
      return {.value = inner, .is_free = !inner.ref};
    }
  }
  if (family == Family::script && of.ref->kind == Kind::file) {
    const Refs assigned = of.ref.members("default");
    if (!assigned.empty() && assigned[0]->has(facts::whole_module)) {
      return member(of.ref.unit, value_of(among(assigned, Want::value)), name, want);
    }
    if (name == "default") {
      return {.value = of, .searched = {of.ref.unit}};
    }
  }
  if (!meaning.is_free && meaning.doubt == Doubt::none) {
    meaning.searched.push_back(of.ref.unit);
  }
  meaning.is_free = true; // It may be made at run time.
  return meaning;
}

std::string_view Resolver::joined(std::string_view outer, std::string_view inner) {
  return *texts_.insert(std::string(outer) + (outer.empty() ? "" : ".") + std::string(inner)).first;
}

} // namespace wolf::references
