#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::lint {

struct Finding {
  std::string_view rule;
  std::string file;
  size_t line = 0; // From 1; 0 if it is about the whole file.
  std::string message;
  bool is_error = false;
};

struct Score {
  std::string_view rule;
  int64_t checked = 0;
  int64_t faulty = 0;
};

struct Findings {
  std::vector<Finding> list;
  std::vector<Score> scores;

  // For a finding about a whole file, which belongs to no item that is scored.
  void count_last() { scores.push_back({list.back().rule, 1, 1}); }
};

// A note after the privacy filter, under the name by which findings call it.
struct Note {
  std::string name;
  std::string text;
};

} // namespace wolf::lint
