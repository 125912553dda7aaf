// What becomes of each heading and entry in a merge.
#pragma once

#include "modules/team/merge/pairing.hpp"

namespace wolf::merge {

struct Node {
  std::array<const Part*, 3> parts{}; // Null in a version that lacks it.
  std::array<size_t, 3> parents{};
  std::array<size_t, 3> previous{}; // The id of the part before it.

  bool stays = false;
  Side source = ours; // The side whose level and privacy it has.
  std::string text{};
  size_t parent = 0;
  std::string_view problem{}; // Why a person must decide.

  const Part& part() const { return *parts[source]; }
  std::string_view text_in(Side side) const {
    return parts[side] == nullptr ? std::string_view() : parts[side]->text;
  }
};

// By id. They point into `versions`.
std::vector<Node> decide(const std::array<Numbered, 3>& versions, size_t count, NoteKind kind);
// A squash leaves the base without entries that both sides had. One that `side` has removed or
// reworded since then would come back as the other's addition, so this looks for it in `patches`.
void drop_what_was_removed(std::vector<Node>& nodes, Side side, std::string_view patches);

} // namespace wolf::merge
