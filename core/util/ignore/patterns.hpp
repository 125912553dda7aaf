// Patterns in the syntax of .gitignore. Matching takes at most (pattern x path) steps.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::ignore {

enum class Match : uint8_t { none, ignored, kept };

class Patterns {
public:
  Patterns() = default;
  // `text` is a whole file, one pattern a line.
  explicit Patterns(std::string_view text, bool ignore_case = false);

  // What the last matching pattern says of `path` itself, whatever is said of its folders.
  // `path` is relative to the folder that the patterns belong to.
  Match match(std::string_view path, bool is_folder) const;
  bool empty() const { return patterns_.empty(); }

private:
  struct Pattern {
    std::vector<std::string> parts; // Split at slashes.
    bool negated = false;
    bool folders_only = false;
    bool anchored = false; // Matches the whole path, not just its last name.
  };

  void add(std::string_view line);

  std::vector<Pattern> patterns_;
  bool ignore_case_ = false;
};

} // namespace wolf::ignore
