// The project's files as one session last saw them. It holds their names and hashes, and no text.
#pragma once

#include "engine/project/project.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace wolf {

struct SeenFile {
  uint64_t stamp = 0;    // Changes whenever the file does.
  std::string blob{};    // What git's index had for it.
  std::string hash{};    // The id that git would give its content; empty if it was not read.
  std::string tally{};   // The rules' count of what it holds, where git has no copy to count in.
  bool is_there = false; // Set during a walk, and not stored.
};

struct Snapshot {
  std::string rules_stamp; // Of the rules that the tallies count.
  std::map<std::string, SeenFile, std::less<>> files;
};

// Each session has its own, so that no other takes its changes for a stranger's.
class SnapshotFile {
public:
  SnapshotFile(const Project& project, std::string_view session_log);

  bool exists() const;
  // Empty if it is missing or damaged.
  Snapshot read() const;
  // That of the tree's latest session, which spares a new one reading every file again.
  Snapshot read_latest() const;
  // Also deletes those of old sessions.
  void write(const Snapshot& snapshot) const;

private:
  std::string folder_;
  std::string tree_;
  std::string path_;
};

} // namespace wolf
