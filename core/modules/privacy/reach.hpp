// Which files a shell script may print, judged by the programs of everyday reading and searching.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wolf::privacy {

struct Reach {
  std::vector<std::string> places; // Absolute. Any file at or below one may be printed.
  bool only_reads = true;          // Every program of the script is known to change nothing.

  bool holds(std::string_view path) const;
  // Whether it holds the folder, or something in it.
  bool meets(std::string_view folder) const;
};

// `folder` is where the script starts.
Reach reach_of(std::string_view script, std::string_view folder);

} // namespace wolf::privacy
