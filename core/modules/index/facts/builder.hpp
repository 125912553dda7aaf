// What the reader of each language builds its facts with. A name that the reader leaves untouched
// is still kept, as a loose word, so syntax that it does not know hides no use.
#pragma once

#include "modules/index/facts/draft.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>

namespace wolf::facts {

using Ids = std::vector<Id>;

class Builder {
public:
  Builder(Family family, const Tree& tree);
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;
  virtual ~Builder() = default;

  // `original` is the text before parts of it were hidden from the grammar. The facts borrow from
  // it, from the tree's source and from this object.
  Facts run(std::string_view original);

protected:
  // Takes in the node's declarations and uses, and gives the term for its value.
  virtual Id read(Node node) = 0;
  Id visit(Node node) { return node ? read(node) : 0; }
  Id visit_children(Node node);
  Id visit_block(Node node);
  Ids visit_each(Node node);

  Id word(std::string_view text);
  Id word(Node node);
  Id own_word(std::string text) { return word(own_words_.emplace_back(std::move(text))); }
  // Says that the names in the node mean nothing that could be looked for.
  void skip(Node node);

  Id term(Op op, Id first = 0, Id second = 0);
  // None if there is nothing to apply it to.
  Id applied(Op op, Id first, Id second = 0) { return first == 0 ? 0 : term(op, first, second); }
  Id list(const Ids& items);
  Id builtin(std::string_view name, const Ids& arguments = {});
  Id either(Id one, Id other);
  Id name(Node node) { return used(name(word(node)), node); }
  Id name(Id text);
  // A name that no local variable can hide.
  Id outer_name(Node node);
  Id member(Id object, Node node) { return used(term(Op::member, object, word(node)), node); }
  Id type(Id named, const Ids& arguments = {});
  Id call(Id callee, const Ids& arguments = {});
  // The name of the type again, as if it were written at `place`.
  Id named_again(Id type_term, Node place);
  Id used(Id id, Node place);
  const Term& term_at(Id id) const { return draft_.terms[id]; }

  Id declare(Kind kind, Node named, Node whole, Id type_term = 0, unsigned flags = 0);
  Id declare(Kind kind, Id text, Node named, Node whole, Id type_term, unsigned flags = 0);
  // As a member of `parent`, wherever the reader is.
  Id declare_in(Id parent, Kind kind, Id text, Node named, Node whole, unsigned flags = 0);
  Draft::Declared& declared(Id id) { return draft_.declarations[id]; }
  void set_type(Id declaration, Id type_term) { declared(declaration).type = type_term; }
  // A value that the variable may hold, or the function return, unless its type is written.
  void add_value(Id declaration, Id value);
  void assign(Id name_term, Id value) { assignments_.emplace_back(name_term, value); }
  void add_base(Id declaration, Id base);
  // Tells a function or an object literal which type its place has.
  void expect(Id value, Id type_term);
  // Gives the name another meaning for the rest of the block.
  void bind(Id text, Id declaration);
  // What the innermost block, type or file has declared under that name.
  Id declared_here(Id text) const;
  Id member_of(Id parent, Id text) const;

  Id owner() const { return scopes_[scope_].owner; }
  Id enclosing(std::initializer_list<Kind> kinds) const;
  bool is_in_function() const { return !scopes_[scope_].holds_members; }
  Node root() const { return {&tree_, 1}; }

  // Lasts as long as the reader is in a block, or in the declaration `inside`.
  class Scope {
  public:
    explicit Scope(Builder& builder, Id inside = 0);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { builder_.scope_ = outer_; }

  private:
    Builder& builder_;
    Id outer_;
  };
  // For the rest of the scope around it.
  void enter(Id inside);
  // Leaves the blocks of the function, until the scope around it ends.
  void leave_blocks();

private:
  struct Block {
    Id parent = 0;
    Id owner = 0;
    Id context = 0; // Where a name that no block binds is looked for.
    bool holds_members = false;
    bool is_inner = false;
    bool binds = false;
  };
  struct Binding {
    Id declaration = 0;
    Id from = 0; // The first term that sees it.
    Id earlier = 0;
  };

  Id bound(Id name_term) const;
  void bind_names();
  void add_loose_word(std::string_view text, size_t start, size_t end, uint32_t line);
  void add_loose_words(std::string_view text, size_t start, size_t end, uint32_t line,
                       bool only_hidden);
  void add_template_call(std::string_view text, size_t start, size_t end, uint32_t line);
  void read_stores_as_their_variables();
  void add_untouched_names();

  const Tree& tree_;
  Draft draft_;
  std::vector<bool> is_touched_;
  std::deque<std::string> own_words_;
  boost::unordered_flat_map<std::string_view, Id, std::hash<std::string_view>> word_ids_;
  std::vector<Block> scopes_{{}};
  Id scope_ = 0;
  std::vector<Binding> bindings_{{}};
  boost::unordered_flat_map<uint64_t, Id> last_bindings_; // By scope and word.
  boost::unordered_flat_map<uint64_t, Id> members_;       // By parent and word.
  std::vector<std::pair<Id, Id>> assignments_;
};

} // namespace wolf::facts
