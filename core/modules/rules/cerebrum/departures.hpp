// What git remembers of files and definitions that a project no longer has. Each search takes the
// newest changes first, and gives what it has found when its time is up.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace wolf::cerebrum {

struct Departure {
  std::string path;      // The file that went, or that lost the definition.
  std::string successor; // Its new path or name; empty if there is none.
};

// Newest first.
std::vector<Departure> departed_files(const std::string& root, int64_t deadline_ns);
// The last loss of each name that a source file once defined.
std::map<std::string, Departure>
departed_symbols(const std::string& root, const std::set<std::string>& names, int64_t deadline_ns);

} // namespace wolf::cerebrum
