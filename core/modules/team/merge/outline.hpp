// A note as a tree of headings and entries.
#pragma once

#include "modules/team/merge/versions.hpp"

#include <cstdint>
#include <vector>

namespace wolf::merge {

enum class NoteKind : uint8_t { rules, index, other };

inline constexpr size_t entry_level = 7;

// A heading, or an entry with all its lines: a bullet, a row, a paragraph, a comment, or a whole
// private block.
struct Part {
  std::string text{}; // With LF line ends, and one at its end.
  size_t gap = 0;     // The blank lines before it.
  size_t level = 0;
  size_t parent = 0;
  bool hides = false; // Some of it is private.
  // Stays the same when openwolf rewrites the part, or a person the case of a heading.
  std::string name{};
  bool is_generated = false;

  bool is_heading() const { return level < entry_level; }
};

// In the order of the file. The first part is the root, which has no text.
using Outline = std::vector<Part>;

Outline outline_of(std::string_view note, NoteKind kind, const Hide& hide);

bool is_row(const Part& part);
bool is_table_head(const Part& part);
// A comment, a table's head or a rule, of which each section may have its own copy.
bool is_furniture(const Part& part);

} // namespace wolf::merge
