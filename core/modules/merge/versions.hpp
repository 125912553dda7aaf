#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wolf::merge {

// The exact bytes of one file at three commits. The base is empty if both sides added the file.
struct Versions {
  std::string base;
  std::string ours;
  std::string theirs;
};

// Record by record, and within a record field by field. Throws Error if a version is damaged.
std::string merged_buglog(const Versions& versions);

// How many blocks of a union neither side has: one side's new lines have joined the other's entry.
int64_t mixed_blocks(std::string_view both_sides, const Versions& versions);

// `both_sides` is git's union of the versions. Where one side removed an entry and the other added
// one next to it, that union brings the removed one back; this takes it out again,
// and likewise the second copy of one that a side has moved.
std::string without_removed_blocks(std::string_view both_sides, const Versions& versions);

} // namespace wolf::merge
