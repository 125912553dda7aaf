// Searches that start from the uses: what a definition calls, and what names something that is
// gone.
#include "modules/index/references/search.hpp"

#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::references {
namespace {

// Whether the language, or something that the file uses, may supply what the file does not define.
bool may_be_supplied(const Unit* unit, Family family, std::string_view name) {
  const auto uses_any = [&](std::string_view words) {
    return unit != nullptr && text::any_of_list(words, ' ', [&](std::string_view word) {
             return unit->word(word) != 0;
           });
  };
  switch (family) {
  case Family::go:
    return text::is_listed(name, "any append cap clear close copy delete len max min new print");
  case Family::rust:
    return text::is_listed(name, "clone cmp default eq fmt from hash into partial_cmp to_string");
  case Family::java:
  case Family::csharp:
    return text::is_listed(text::lower(name), "clone equals gethashcode hashcode tostring") ||
           uses_any("lombok");
  case Family::python:
    return uses_any("__getattr__ __getattribute__ setattr");
  default:
    return false;
  }
}

} // namespace

Hits Search::calls_in(Ref holder) {
  const Unit& unit = *holder.unit;
  const auto is_inside = [&](Ref inner) {
    while (inner && inner != holder) {
      inner = inner.parent();
    }
    return inner == holder;
  };
  Hits hits;
  std::map<std::string_view, Refs> by_name;
  for (const facts::Use& use : unit.uses) {
    const bool is_within = use.line >= holder->first_line && use.line <= holder->last_line &&
                           (is_inside(unit.at(use.holder)) || holder->kind == Kind::variable);
    if (!is_within || (use.role != facts::Role::call && unit.family != Family::by_name)) {
      continue;
    }
    const facts::Term& term = unit.terms[use.term];
    const Meaning meaning = resolver_.meaning_of(unit, use);
    const std::string_view name =
        term.op == Op::loose ? loose_name(term.first) : unit.name_in(use.term);
    Refs candidates;
    std::ranges::transform(meaning.found, std::back_inserter(candidates), &Found::ref);
    if (meaning.is_free || meaning.doubt != Doubt::none ||
        std::ranges::any_of(candidates, [](Ref each) {
          return each.is_member() || each->kind == Kind::variable;
        })) {
      const auto [known, is_new] = by_name.try_emplace(name);
      known->second = is_new && !name.empty() ? definitions(name) : known->second;
      std::ranges::copy_if(known->second, std::back_inserter(candidates), [&](Ref each) {
        return each.family() == unit.family &&
               (each->kind == Kind::function || each->kind == Kind::shape) &&
               std::ranges::count(meaning.found, each, &Found::ref) == 0;
      });
    }
    std::set<Ref> listed;
    for (const Ref candidate : candidates) {
      if (listed.contains(candidate) ||
          !facts::is_definition(candidate.unit->declarations[candidate.id])) {
        continue;
      }
      const Refs twins = with_twins(candidate);
      listed.insert(twins.begin(), twins.end());
      const auto body =
          std::ranges::find_if(twins, [](Ref each) { return !each->has(facts::signature); });
      if (const Verdict verdict = judge(meaning, twins, true).first; verdict != Verdict::no) {
        hits.push_back({&unit, use.line, holder, body == twins.end() ? candidate : *body,
                        verdict == Verdict::sure, true});
      }
    }
  }
  return hits;
}

// The name behind the hash of a loose word, if the project defines it.
std::string_view Search::loose_name(uint32_t hash) {
  for (const size_t file : project_.files_that_mention(hash, facts::Mention::any)) {
    const Unit* unit = project_.unit(file);
    for (Id word = 1; unit != nullptr && word < unit->words.size(); ++word) {
      if (unit->first_named[word] != 0 && facts::hash_of(unit->words[word]) == hash) {
        return unit->words[word];
      }
    }
  }
  return "";
}

Hits Search::unresolved_in(const Unit& unit, std::string_view name) {
  Hits hits;
  for (const facts::Use& use : unit.uses) {
    const facts::Term& term = unit.terms[use.term];
    if (term.op == Op::loose
            ? term.first == facts::hash_of(name)
            : unit.name_in(use.term) == name && resolver_.meaning_of(unit, use).found.empty()) {
      hits.push_back({&unit, use.line, use.holder == 0 ? Ref() : unit.at(use.holder), Ref(),
                      term.op == Op::name, use.role == facts::Role::call});
    }
  }
  return hits;
}

Hits Search::left_behind(std::string_view path, Family family, std::string_view name) {
  const Unit* changed = project_.unit(path);
  Hits hits;
  if (may_be_supplied(changed, family, name)) {
    return hits;
  }
  const Refs others = definitions(name);
  for (const size_t file : project_.files_that_mention(name, facts::Mention::any)) {
    const Unit* unit = project_.unit(file);
    if (unit == nullptr || unit == changed || unit->family != family) {
      continue;
    }
    for (const facts::Use& use : unit->uses) {
      if (unit->name_in(use.term) != name) {
        continue;
      }
      const Meaning meaning = resolver_.meaning_of(*unit, use);
      const auto is_there = [&](const Unit* searched) {
        return searched == changed ||
               (unit->family == Family::go &&
                platform::parent_of(searched->path) == platform::parent_of(path));
      };
      // C has no modules. Without a prototype left, a library may have the function too.
      const bool has_no_body =
          family == Family::c && use.role == facts::Role::call &&
          (!meaning.found.empty() || (unit->terms[use.term].op == Op::name &&
                                      !path.ends_with(".c") && !path.ends_with(".cpp"))) &&
          std::ranges::all_of(others, [](Ref each) { return each->has(facts::signature); });
      // The name of a class or of a file's export that now leads nowhere.
      const bool is_lost =
          others.empty() && (changed == nullptr || is_nominal(family)) &&
          (is_nominal(family)
               ? meaning.value.sort == Sort::space && !name.empty() && text::is_upper(name[0])
               : meaning.value.importer != nullptr && meaning.is_free);
      if (has_no_body ||
          (meaning.found.empty() && (is_lost || std::ranges::any_of(meaning.searched, is_there)))) {
        hits.push_back({unit,
                        use.line,
                        use.holder == 0 ? Ref() : unit->at(use.holder),
                        {},
                        true,
                        use.role == facts::Role::call});
      }
    }
  }
  return hits;
}

} // namespace wolf::references
