// Cuts output that falls into groups: matches by file, and files by folder.
#pragma once

#include "modules/output/kind.hpp"
#include "modules/output/lines.hpp"

#include <optional>
#include <vector>

namespace wolf::output {

struct Item {
  std::string text;
  size_t commonness = 0; // The lowest are shown first.
};

struct Group {
  std::string path;
  std::string detail{};      // Follows the path in the title, such as "(12)".
  std::vector<Item> items{}; // At least one.
  std::string brief{};       // Follows the title if no item fits.
  bool is_secondary = false; // It gets the room that the others leave.
};

struct Grouped {
  std::string_view noun;        // What one group is, such as "file".
  bool has_short_items = false; // They then share their title's line.
  std::vector<Group> groups{};
  std::vector<std::string_view> strays{}; // The lines that belong to no group.
  int64_t context_lines = 0;
};

// Each gives none if the output has another shape.
std::optional<Grouped> group_matches(Lines lines, std::span<const Subject> subjects);
std::optional<Grouped> group_paths(Lines lines);
// Empty if the line is no match of a search, or names no file.
std::string_view file_of_match(std::string_view line);

// The rare strays, then titles, then an equal number of items for each, in about `budget` tokens.
std::string draw_groups(const Grouped& grouped, int64_t budget);

} // namespace wolf::output
