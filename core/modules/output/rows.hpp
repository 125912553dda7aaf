// Cuts output that is one sequence, such as a log or a list of commits.
#pragma once

#include "modules/output/lines.hpp"

#include <vector>

namespace wolf::output {

// What is shown for the lines `first` to `last` of the original, counted from 1.
struct Row {
  size_t first = 0;
  size_t last = 0;
  std::string text;
  bool is_vital = false;
};

// Runs of lines that differ only in numbers become one row. Each different line that passes
// `is_vital` is a vital row, with the start of its stack trace, and counts its later repeats.
std::vector<Row> log_rows(Lines lines, bool (*is_vital)(std::string_view));
// A row a commit, for the usual format of `git log`; none for another.
std::vector<Row> commit_rows(Lines lines);

// Every vital row, and as much of the head and the tail as `budget` tokens allow. Each gap names
// its lines. `head_percent` is the head's share.
std::string head_and_tail(std::vector<Row> rows, int64_t budget, int64_t head_percent);

} // namespace wolf::output
