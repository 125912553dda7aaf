// The folders that anatomy.md sums up in one line each, so that its size has a bound.
#pragma once

#include "modules/index/anatomy/index.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace wolf::anatomy {

struct Summary {
  int64_t files = 0;
  int64_t tokens = 0;
  bool is_deep = false; // It counts the files of subfolders too.

  bool operator==(const Summary&) const = default;
};

// By folder, with its slash; "" is the root.
using Summaries = std::map<std::string, Summary, std::less<>>;

// Leaves at most `most_lines` entries and summaries, and lists the folders near the root first.
// It depends on the paths alone, so that all clones agree and an edit moves nothing.
Summaries summarise(const Changes& files, int64_t most_lines);

bool is_summarised(const Summaries& summaries, std::string_view path);
int64_t files_in(const Summaries& summaries);

std::string format_summary(const Summary& summary);
// None for a line that `format_summary` would not write, such as one that somebody has added to.
std::optional<Summary> parse_summary(std::string_view line);

} // namespace wolf::anatomy
