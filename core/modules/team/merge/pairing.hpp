// Finds the same heading or entry in the three versions of a note.
#pragma once

#include "modules/team/merge/outline.hpp"

#include <array>

namespace wolf::merge {

enum Side : uint8_t { base, ours, theirs };

constexpr Side other_than(Side side) { return side == ours ? theirs : ours; }

// One version's parts, each with the number that it has in all versions. The root's is 0.
struct Numbered {
  Outline parts;
  std::vector<size_t> ids{};

  size_t parent_id(size_t at) const { return ids[parts[at].parent]; }
};

// Fills in the ids, and gives their count. A part keeps its id when it is moved, reworded or made
// private, and so does one that both sides added.
size_t pair_parts(std::array<Numbered, 3>& versions, NoteKind kind);

// The words of a text in lower case, without dates and private tags, each between spaces.
std::string words_of(std::string_view entry);
// From 0 to 1, for two results of `words_of`.
double likeness(std::string_view words, std::string_view other_words);
// `words_of` for each entry in a part that has private text.
std::vector<std::string> entries_in(const Part& part);

} // namespace wolf::merge
