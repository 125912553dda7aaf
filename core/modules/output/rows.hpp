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

// A row a line. The rare ones and the ends of stack traces are vital. Of several lines that share
// what is rare, those beyond the first may take `budget` tokens, and else are counted.
std::vector<Row> log_rows(Lines lines, int64_t budget, bool with_places = true);
// The same lines as text, for those that are scattered among others and have no numbers to give.
std::string rare_among(Lines lines, int64_t budget);
// A row a commit. Whatever else `git log` or a further command printed is vital.
std::vector<Row> commit_rows(Lines lines);

// Every vital row, and as much of the head and the tail as `budget` tokens allow. Each gap names
// its lines. `head_percent` is the head's share.
std::string head_and_tail(std::vector<Row> rows, int64_t budget, int64_t head_percent);

} // namespace wolf::output
