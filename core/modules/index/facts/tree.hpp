// A syntax tree copied into one array, where going from node to node costs next to nothing.
#pragma once

#include "modules/index/facts/facts.hpp"

struct TSTree;

namespace wolf::facts {

// The name of a node type or of a field.
struct Label {
  consteval Label(const char* name) : hash(hash_of(name)) {}
  uint32_t hash;
};

// For `switch (node.type())`.
consteval uint32_t operator""_node(const char* name, size_t size) { return hash_of({name, size}); }

struct Tree {
  // Deeper syntax is kept as one node of the type "unread", so that readers may recurse.
  static constexpr size_t deepest = 300;

  struct Item {
    uint32_t type = 0;
    uint32_t field = 0;
    uint32_t start = 0;
    uint32_t end = 0;
    uint32_t line = 0;
    uint32_t last_line = 0;
    uint32_t after = 0; // The first item that is not inside it.
    bool is_named = false;
    bool is_identifier = false;
    bool may_be_name = false; // In a language whose node types are not known.
  };

  // Without comments.
  Tree(const TSTree* tree, std::string_view text);

  std::string_view source;
  std::vector<Item> items{{}}; // In source order. The root is 1, and 0 is "no node".
};

// Asking a missing node for a child gives a missing node.
class Node {
public:
  Node() = default;
  Node(const Tree* tree, uint32_t at) : tree_(tree), at_(at) {}

  explicit operator bool() const { return at_ != 0; }
  bool operator==(const Node& other) const { return at_ == other.at_; }
  uint32_t position() const { return at_; }
  uint32_t type() const { return at_ == 0 ? 0 : item().type; }
  bool is(Label label) const { return type() == label.hash; }
  bool is_in(Label field) const { return at_ != 0 && item().field == field.hash; }
  std::string_view text() const;

  Node operator[](Label field) const;
  // The first child of that type, which may be a keyword.
  Node find(Label label) const;
  bool has(Label label) const { return static_cast<bool>(find(label)); }
  Node first() const { return *begin(); }
  Node last() const;

  // Goes over the named children.
  class Iterator {
  public:
    Iterator(const Tree* tree, uint32_t at, uint32_t end) : tree_(tree), at_(at), end_(end) {
      skip();
    }
    Node operator*() const { return {tree_, at_ < end_ ? at_ : 0}; }
    Iterator& operator++() {
      at_ = at_ < end_ ? tree_->items[at_].after : end_;
      skip();
      return *this;
    }
    bool operator==(const Iterator& other) const { return at_ == other.at_; }

  private:
    void skip() {
      while (at_ < end_ && !tree_->items[at_].is_named) {
        at_ = tree_->items[at_].after;
      }
    }
    const Tree* tree_;
    uint32_t at_;
    uint32_t end_;
  };
  Iterator begin() const { return {tree_, at_ == 0 ? 0 : at_ + 1, after()}; }
  Iterator end() const { return {tree_, after(), after()}; }

private:
  const Tree::Item& item() const { return tree_->items[at_]; }
  uint32_t after() const { return at_ == 0 ? 0 : item().after; }
  Node child_whose(uint32_t Tree::Item::*part, Label label) const;

  const Tree* tree_ = nullptr;
  uint32_t at_ = 0;
};

} // namespace wolf::facts
