// Finding things in a syntax tree. Nothing here recurses, so no nesting is too deep.
#pragma once

#include "modules/index/syntax/description.hpp"

#include <string_view>
#include <tree_sitter/api.h>
#include <vector>

namespace wolf::syntax {

class Cursor {
public:
  explicit Cursor(TSNode root) : cursor_(ts_tree_cursor_new(root)) {}
  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;
  ~Cursor() { ts_tree_cursor_delete(&cursor_); }

  TSNode node() const { return ts_tree_cursor_current_node(&cursor_); }
  std::string_view field() const;
  bool down() { return ts_tree_cursor_goto_first_child(&cursor_); }
  bool next() { return ts_tree_cursor_goto_next_sibling(&cursor_); }
  bool up() { return ts_tree_cursor_goto_parent(&cursor_); }
  void reset(TSNode root) { ts_tree_cursor_reset(&cursor_, root); }

private:
  TSTreeCursor cursor_;
};

inline bool is_comment(TSNode node) { return ts_node_is_extra(node) && !ts_node_is_error(node); }

struct Name {
  std::string container;
  std::string name;
};

struct Position {
  uint32_t byte = 0;
  uint32_t line = 0;
};

Position start_of(TSNode node);
uint32_t first_error_line(TSNode root);
// "outer.inner", without the outermost parts of one that grows very long.
std::string nested(std::string_view outer, std::string_view inner);

// The nodes of one source text, read by a description.
class Nodes {
public:
  Nodes(const Description& description, std::string_view source, TSNode root)
      : description_(description), source_(source), cursor_(root) {}

  std::string_view text_of(TSNode node) const;
  std::vector<TSNode> select(TSNode node, const Selector& selector);
  bool matches(const Match& match, TSNode node, TSNode parent);
  // The plain name inside a declarator, a generic type or the like, and what qualifies it.
  Name name_in(TSNode node);
  // Of what the selector finds, with each of the names that a pattern binds.
  std::vector<Name> names_in(TSNode node, const Selector& selector);
  // "Base" for `a.Base<T>` or `*a::Base(1)`. Empty for more than one word.
  std::string type_name(TSNode node) const;
  // Before trailing comments and white space.
  Position end_of(TSNode node);
  // Whether it lists several things, in parentheses or with commas.
  bool is_group(TSNode node);

private:
  bool is_chosen(const Step& step) const;
  TSNode unwrapped(TSNode node, std::vector<TSNode>& qualifiers);

  const Description& description_;
  std::string_view source_;
  Cursor cursor_;
};

} // namespace wolf::syntax
