// Cuts output that falls into groups: matches by file, files by folder, changes by file.
#pragma once

#include "modules/output/lines.hpp"

#include <optional>
#include <vector>

namespace wolf::output {

struct Group {
  std::string path;
  std::string detail{}; // Follows the path in the title, such as "(12)".
  std::vector<std::string> items{};
  std::string brief{}; // Follows the title if no item fits.
};

struct Grouped {
  std::string_view noun;        // What one group is, such as "file".
  bool has_short_items = false; // They then share their title's line.
  std::vector<Group> groups{};
  std::vector<std::string> vital{}; // Errors and warnings.

  // A line that belongs to no group is kept if it is trouble, or opens the output.
  void add_stray(std::string_view line, size_t index);
};

// Each gives none if the output has another shape.
std::optional<Grouped> group_matches(Lines lines);
std::optional<Grouped> group_paths(Lines lines);
std::optional<Grouped> group_changes(Lines lines);

// Every vital line, then titles, then an equal number of items for each, in about `budget` tokens.
std::string draw_groups(const Grouped& grouped, int64_t budget);

} // namespace wolf::output
