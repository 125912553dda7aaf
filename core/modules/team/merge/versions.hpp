#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace wolf::merge {

// The exact bytes of one file at three commits. The base is empty if both sides added the file.
struct Versions {
  std::string base;
  std::string ours;
  std::string theirs;
  // What each side's commits did to the file since the base, as patches. Empty if not known.
  std::string our_patches{};
  std::string their_patches{};
};

// Record by record, and within a record field by field. Throws Error if a version is damaged.
std::string merged_buglog(const Versions& versions);

// Gives a note without its private blocks, and with the same number of lines.
using Hide = std::function<std::string(std::string_view)>;

struct MergedNote {
  std::string text;    // With conflict markers, if there is a `problem`.
  std::string problem; // What the first conflict is about.
  // With a problem: three texts that differ only in the conflicts, so that a merge of lines marks
  // these and no others.
  Versions sides;
};

// Entry by entry. `path` tells what kind of note it is.
MergedNote merged_note(const Versions& versions, std::string_view path, const Hide& hide);

} // namespace wolf::merge
