#include "modules/index/facts/draft.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

namespace wolf::facts {
namespace {

class Compactor {
public:
  explicit Compactor(const Draft& draft)
      : draft_(draft), words_(draft.words.size()), declarations_(draft.declarations.size()),
        terms_(draft.terms.size()) {
    facts_.family = draft.family;
  }

  Facts run() {
    std::vector<Id> uses;
    for (Id id = 1; id < draft_.terms.size(); ++id) {
      if (is_kept_use(draft_.terms[id])) {
        uses.push_back(id);
        keep(Operand::term, id);
        keep(Operand::term, draft_.terms[id].call);
      }
    }
    for (Id id = 1; id < draft_.declarations.size(); ++id) {
      if (const Declaration& each = draft_.declarations[id];
          each.kind != Kind::variable || !each.has(local)) {
        keep(Operand::declaration, id);
      }
    }
    keep_what_they_need();
    renumber();
    std::ranges::stable_sort(uses, {}, [&](Id id) { return draft_.terms[id].start; });
    add_uses(uses);
    return std::move(facts_);
  }

private:
  // Of a local variable only a call counts, since it may hold a definition.
  bool is_kept_use(const Draft::Written& term) const {
    if (term.line == 0 || term.op != Op::declared) {
      return term.line != 0;
    }
    const Declaration& named = draft_.declarations[term.first];
    return is_definition(named) || named.kind == Kind::import ||
           (named.kind == Kind::variable && term.role == Role::call);
  }

  void keep(Operand what, Id id) {
    if (what == Operand::number || id == 0) {
      return;
    }
    std::vector<Id>& marks =
        what == Operand::word ? words_ : (what == Operand::term ? terms_ : declarations_);
    if (std::exchange(marks[id], 1) == 0 && what != Operand::word) {
      pending_.emplace_back(what, id);
    }
  }

  void keep_what_they_need() {
    while (!pending_.empty()) {
      const auto [what, id] = pending_.back();
      pending_.pop_back();
      if (what == Operand::term) {
        const Term& term = draft_.terms[id];
        const auto [first, second] = operands_of(term.op);
        keep(first, term.first);
        keep(second, term.second);
      } else {
        const Declaration& each = draft_.declarations[id];
        keep(Operand::word, each.name);
        keep(Operand::declaration, each.parent);
        keep(Operand::term, each.type);
        keep(Operand::term, each.bases);
      }
    }
  }

  Id renumbered(Operand what, Id id) const {
    return what == Operand::number
               ? id
               : (what == Operand::word ? words_
                                        : (what == Operand::term ? terms_ : declarations_))[id];
  }

  void renumber() {
    for (Id id = 1; id < words_.size(); ++id) {
      if (words_[id] != 0) {
        words_[id] = static_cast<Id>(facts_.words.size());
        facts_.words.push_back(draft_.words[id]);
      }
    }
    for (Id id = 1; id < declarations_.size(); ++id) {
      if (declarations_[id] != 0) {
        declarations_[id] = static_cast<Id>(facts_.declarations.size());
        facts_.declarations.push_back(static_cast<const Declaration&>(draft_.declarations[id]));
      }
    }
    boost::unordered_flat_map<std::pair<uint64_t, Id>, Id> known;
    for (Id id = 1; id < terms_.size(); ++id) {
      if (terms_[id] != 0) {
        const Term& old = draft_.terms[id];
        const auto [first, second] = operands_of(old.op);
        const Term term{old.op, renumbered(first, old.first), renumbered(second, old.second)};
        const auto [found, is_new] = known.try_emplace(
            {(uint64_t{term.first} << 8U) | static_cast<uint8_t>(term.op), term.second},
            static_cast<Id>(facts_.terms.size()));
        terms_[id] = found->second;
        if (is_new) {
          facts_.terms.push_back(term);
        }
      }
    }
    for (Declaration& each : facts_.declarations) {
      each.name = words_[each.name];
      each.parent = declarations_[each.parent];
      each.type = terms_[each.type];
      each.bases = terms_[each.bases];
    }
  }

  // The definitions that can hold a use, each before those inside it.
  std::vector<Id> holders() const {
    std::vector<Id> found;
    for (Id id = 1; id < declarations_.size(); ++id) {
      const Declaration& each = draft_.declarations[id];
      const bool is_data =
          each.kind == Kind::variable && draft_.declarations[each.parent].kind == Kind::object;
      if (is_definition(each) && each.kind != Kind::space && !is_data) {
        found.push_back(id);
      }
    }
    std::ranges::stable_sort(found, {}, [&](Id id) {
      return std::pair(draft_.declarations[id].start, ~draft_.declarations[id].end);
    });
    return found;
  }

  void add_uses(const std::vector<Id>& uses) {
    const std::vector<Id> all = holders();
    auto next = all.begin();
    std::vector<Id> open;
    for (const Id id : uses) {
      const Draft::Written& use = draft_.terms[id];
      for (; next != all.end() && draft_.declarations[*next].start <= use.start; ++next) {
        open.push_back(*next);
      }
      while (!open.empty() && draft_.declarations[open.back()].end <= use.start) {
        open.pop_back();
      }
      facts_.uses.push_back({terms_[id], terms_[use.call],
                             open.empty() ? 0 : declarations_[open.back()], use.line, use.role});
    }
  }

  const Draft& draft_;
  // By the old number: first whether it is kept, then the new number.
  std::vector<Id> words_;
  std::vector<Id> declarations_;
  std::vector<Id> terms_;
  std::vector<std::pair<Operand, Id>> pending_;
  Facts facts_;
};

} // namespace

Facts compacted(const Draft& draft) { return Compactor(draft).run(); }

} // namespace wolf::facts
