// The files and symbols that an entry names, and what has become of each.
#pragma once

#include "formats/cerebrum.hpp"
#include "modules/rules/cerebrum/definitions.hpp"

namespace wolf::cerebrum {

struct Anchor {
  std::string name{};
  bool is_file = false;

  // From the entry's words.
  std::string beside{};    // The names of the files that it mentions, each between slashes.
  bool is_shunned = false; // The entry is against its use, and so loses nothing if it is deleted.
  bool is_history = false; // The entry may tell of its going.

  // Where it was last seen; for a symbol, the file that defined it.
  std::string home{};
  std::string stamp{};
  Definitions siblings{};
  bool is_passing = false; // A file that a program may have made: ignored, or untracked data.

  bool is_lost = false; // It was in the project, and has gone or moved.
  std::string successor{};
  std::string commit{};    // HEAD when it was last looked for.
  int64_t searched_ms = 0; // The time that an unfinished search had.

  WOLF_FIELDS(name, is_file, beside, is_shunned, is_history, home, stamp, siblings, is_passing,
              is_lost, successor, commit, searched_ms)
};
using Anchors = std::vector<Anchor>;

// Without those that the entry forbids making, and those in folders of generated files.
Anchors anchors_of(const knowledge::Entry& entry);

bool is_generated_path(std::string_view path);
// Whether the entry names the file in which the symbol was seen.
bool names_home(const Anchor& symbol);

// Why the entry with these anchors is doubtful; empty if it is not.
std::string reason_for_doubt(const Anchors& anchors);

} // namespace wolf::cerebrum
