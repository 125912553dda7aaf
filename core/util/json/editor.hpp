#pragma once

#include "util/json/jsonc.hpp"

#include <string>
#include <string_view>

namespace wolf::jsonc {

// Edits a text that holds one JSON value, in that text's own style. `remove` undoes `append` byte
// for byte, except for the tail of a container that was empty. Each edit invalidates all nodes.
class Editor {
public:
  explicit Editor(std::string source);

  const std::string& source() const { return source_; }
  const Node& root() const { return root_; }
  // The white space before the closing bracket.
  std::string tail_of(const Node& container) const;

  // `key` is for objects only.
  void append(const Node& container, std::string_view key, const Json& value);
  void set_scalar(const Node& node, const Json& value);
  void remove(const Node& container, size_t index);
  void set_tail(const Node& container, std::string_view space);

private:
  struct Layout;

  bool starts_line(const Node& child) const;
  std::string indent_at(size_t offset) const;
  Layout layout_in(const Node& container) const;
  void reparse();

  std::string source_;
  Node root_;
};

} // namespace wolf::jsonc
