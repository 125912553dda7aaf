#include "modules/index/facts/builder.hpp"

#include <algorithm>
#include <ranges>

namespace wolf::facts {
namespace {

constexpr size_t longest_word = 256;

uint64_t key_of(Id place, Id text) { return (uint64_t{place} << 32U) | text; }

bool is_value_only(Kind kind) {
  return kind == Kind::variable || kind == Kind::parameter || kind == Kind::function;
}

} // namespace

Builder::Builder(Family family, const Tree& tree) : tree_(tree), is_touched_(tree.items.size()) {
  draft_.family = family;
  draft_.terms.reserve(tree.items.size() / 2);
  enter(declare_in(0, Kind::file, 0, root(), root()));
}

Facts Builder::run(std::string_view original) {
  visit(root());
  if (original != tree_.source && original.size() == tree_.source.size() &&
      draft_.family != Family::python) {
    add_loose_words(original, 0, original.size(), 1, true);
    read_stores_as_their_variables();
  }
  add_untouched_names();
  bind_names();
  return compacted(draft_);
}

Id Builder::visit_children(Node node) {
  for (const Node child : node) {
    read(child);
  }
  return 0;
}

Id Builder::visit_block(Node node) {
  const Scope block(*this);
  return visit_children(node);
}

Ids Builder::visit_each(Node node) {
  Ids values;
  for (const Node child : node) {
    values.push_back(read(child));
  }
  return values;
}

Id Builder::word(std::string_view text) {
  if (text.empty() || text.size() > longest_word) {
    return 0;
  }
  const auto [found, is_new] = word_ids_.try_emplace(text, static_cast<Id>(draft_.words.size()));
  if (is_new) {
    draft_.words.push_back(text);
  }
  return found->second;
}

Id Builder::word(Node node) {
  is_touched_[node.position()] = true;
  return word(node.text());
}

void Builder::skip(Node node) {
  for (uint32_t at = node.position(); at < tree_.items[node.position()].after; ++at) {
    is_touched_[at] = true;
  }
}

Id Builder::term(Op op, Id first, Id second) {
  draft_.terms.push_back({{op, first, second}});
  return static_cast<Id>(draft_.terms.size() - 1);
}

Id Builder::list(const Ids& items) {
  Id rest = 0;
  for (const Id item : items | std::views::reverse) {
    rest = term(Op::list, item, rest);
  }
  return rest;
}

Id Builder::builtin(std::string_view name, const Ids& arguments) {
  return term(Op::builtin, word(name), list(arguments));
}

Id Builder::either(Id one, Id other) {
  return term_at(one).op == Op::null     ? other
         : term_at(other).op == Op::null ? one
         : one == 0 && other == 0        ? 0
                                         : term(Op::either, one, other);
}

// Until `bind_names`, a name's second operand is its scope.
Id Builder::name(Id text) { return term(Op::name, text, scope_); }

Id Builder::outer_name(Node node) {
  const auto outside = static_cast<Id>(scopes_.size());
  scopes_.push_back({.context = scopes_[scope_].context});
  return used(term(Op::name, word(node), outside), node);
}

Id Builder::type(Id named, const Ids& arguments) {
  if (named == 0) {
    return 0;
  }
  draft_.terms[named].role = Role::type;
  return term(Op::type, named, list(arguments));
}

Id Builder::call(Id callee, const Ids& arguments) {
  const Family family = draft_.family;
  const Id result = term(Op::call, callee, family == Family::go ? 0 : list(arguments));
  while (term_at(callee).op == Op::with_types || term_at(callee).op == Op::type) {
    callee = term_at(callee).first;
  }
  if (callee != 0) {
    draft_.terms[callee].role = Role::call;
    const bool has_overloads =
        family == Family::java || family == Family::csharp || family == Family::c;
    draft_.terms[callee].call = has_overloads ? result : 0;
  }
  for (Id place = 0; place < arguments.size(); ++place) {
    if (term_at(arguments[place]).op == Op::declared) {
      expect(arguments[place], term(Op::argument, result, place));
    }
  }
  return result;
}

Id Builder::named_again(Id type_term, Node place) {
  if (term_at(type_term).op != Op::type) {
    return 0;
  }
  const Term named = term_at(term_at(type_term).first);
  return used(term(named.op, named.first, named.second), place);
}

Id Builder::used(Id id, Node place) {
  draft_.terms[id].start = tree_.items[place.position()].start;
  draft_.terms[id].line = tree_.items[place.position()].line;
  return id;
}

Id Builder::declare(Kind kind, Node named, Node whole, Id type_term, unsigned flags) {
  return declare(kind, word(named), named, whole, type_term, flags);
}

Id Builder::declare(Kind kind, Id text, Node named, Node whole, Id type_term, unsigned flags) {
  const bool is_part = kind == Kind::parameter || kind == Kind::type_parameter;
  const bool is_local = is_in_function() && !is_part;
  const Id id = declare_in(owner(), kind, text, named, whole, flags | (is_local ? local : 0));
  set_type(id, type_term);
  if ((is_local || is_part) && text != 0 && kind != Kind::extension) {
    bind(text, id);
  }
  return id;
}

Id Builder::declare_in(Id parent, Kind kind, Id text, Node named, Node whole, unsigned flags) {
  const Tree::Item& all = tree_.items[whole.position()];
  const uint32_t line = named ? tree_.items[named.position()].line : all.line;
  const auto id = static_cast<Id>(draft_.declarations.size());
  draft_.declarations.push_back({{kind, static_cast<uint16_t>(flags), text, parent, 0, 0, line,
                                  std::min(all.line, line), std::max(all.last_line, line)},
                                 all.start,
                                 all.end});
  const bool assigns_members = draft_.family == Family::python || draft_.family == Family::script;
  if (assigns_members && text != 0 && (flags & (local | export_only)) == 0) {
    members_.try_emplace(key_of(parent, text), id);
  }
  return id;
}

void Builder::add_value(Id declaration, Id value) {
  if (declaration != 0 && !declared(declaration).has(typed)) {
    set_type(declaration, either(declared(declaration).type, value));
  }
}

void Builder::add_base(Id declaration, Id base) {
  declared(declaration).bases = term(Op::list, base, declared(declaration).bases);
}

void Builder::expect(Id value, Id type_term) {
  const Term& held = term_at(value);
  if (held.op == Op::declared && declared(held.first).name == 0 &&
      declared(held.first).bases == 0) {
    const Kind kind = declared(held.first).kind;
    declared(held.first).bases = kind == Kind::function || kind == Kind::object ? type_term : 0;
  }
}

void Builder::bind(Id text, Id declaration) {
  const bool is_hoisted =
      draft_.family == Family::script || draft_.family == Family::python ||
      (draft_.family != Family::go && declared(declaration).kind != Kind::variable);
  Id& last = last_bindings_[key_of(scope_, text)];
  bindings_.push_back({declaration, is_hoisted ? 0 : static_cast<Id>(draft_.terms.size()), last});
  last = static_cast<Id>(bindings_.size() - 1);
  scopes_[scope_].binds = true;
}

Id Builder::declared_here(Id text) const {
  const auto found = last_bindings_.find(key_of(scope_, text));
  return found != last_bindings_.end() ? bindings_[found->second].declaration
         : is_in_function()            ? 0
                                       : member_of(owner(), text);
}

Id Builder::member_of(Id parent, Id text) const {
  const auto found = members_.find(key_of(parent, text));
  return found == members_.end() ? 0 : found->second;
}

Id Builder::enclosing(std::initializer_list<Kind> kinds) const {
  Id id = owner();
  while (id != 0 && std::ranges::find(kinds, draft_.declarations[id].kind) == kinds.end()) {
    id = draft_.declarations[id].parent;
  }
  return id;
}

Builder::Scope::Scope(Builder& builder, Id inside) : builder_(builder), outer_(builder.scope_) {
  builder.enter(inside);
}

void Builder::enter(Id inside) {
  Block block{scope_, inside == 0 ? owner() : inside, scopes_[scope_].context};
  const Family family = draft_.family;
  const Kind kind = declared(block.owner).kind;
  block.is_inner = inside == 0;
  block.holds_members = inside != 0 && kind != Kind::function;
  const bool sees_members = family == Family::java || family == Family::csharp ||
                            family == Family::c || family == Family::python;
  if (block.holds_members && (sees_members || kind == Kind::file || kind == Kind::space)) {
    block.context = inside;
  } else if (family == Family::python && inside != 0) {
    block.context = whole_file; // Only the body of a class itself sees its members.
  }
  scope_ = static_cast<Id>(scopes_.size());
  scopes_.push_back(block);
}

void Builder::leave_blocks() {
  while (scopes_[scope_].is_inner) {
    scope_ = scopes_[scope_].parent;
  }
}

// The local declaration that the name means, if any.
Id Builder::bound(Id name_term) const {
  const Draft::Written& named = draft_.terms[name_term];
  for (Id scope = named.second; scope != 0; scope = scopes_[scope].parent) {
    const auto found = scopes_[scope].binds ? last_bindings_.find(key_of(scope, named.first))
                                            : last_bindings_.end();
    constexpr int most_shadowed = 64;
    Id at = found == last_bindings_.end() ? 0 : found->second;
    for (int tries = 0; at != 0; at = bindings_[at].earlier) {
      const Kind kind = draft_.declarations[bindings_[at].declaration].kind;
      const bool fits =
          named.role != Role::type || !is_value_only(kind) || draft_.family == Family::python;
      if (++tries > most_shadowed || (bindings_[at].from <= name_term && fits)) {
        return bindings_[at].declaration;
      }
    }
  }
  return 0;
}

void Builder::bind_names() {
  for (Id id = 1; id < draft_.terms.size(); ++id) {
    if (Term& named = draft_.terms[id]; named.op == Op::name) {
      const Id local_one = bound(id);
      named = local_one != 0 ? Term{Op::declared, local_one, 0}
                             : Term{Op::name, named.first, scopes_[named.second].context};
    }
  }
  for (const auto& [name_term, value] : assignments_) {
    const Term named = term_at(name_term);
    const Id variable = named.op == Op::declared ? named.first
                        : named.op == Op::name   ? member_of(named.second, named.first)
                                                 : 0;
    if (declared(variable).kind == Kind::variable) {
      add_value(variable, value);
    }
  }
}

} // namespace wolf::facts
