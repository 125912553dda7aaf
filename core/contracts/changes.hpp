// What the host finds when it looks for the files that shell commands have changed.
#pragma once

#include "contracts/service.hpp"
#include "contracts/topic.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::cerebrum {

// Holds the files that commands have changed to the rules, and counts the forbidden text in others.
struct JudgeChanges {
  static constexpr std::string_view name = "rules.changes";
  struct File {
    std::string path{};
    std::string change{}; // The name of a Change; empty if the file is only to be counted.
    std::string previous_path{};
    int64_t time = 0;
    std::string blob{};  // Git's id for what the file held before, if git has that.
    std::string tally{}; // What an earlier reply gave for it.
    WOLF_FIELDS(path, change, previous_path, time, blob, tally)
  };
  struct Request {
    std::string session{};
    std::vector<File> files{};
    WOLF_FIELDS(session, files)
  };
  struct Reply {
    std::vector<std::string> tallies{}; // One for each file; empty where time ran out.
    std::string report{};               // For the model; empty if no rule was broken.
    WOLF_FIELDS(tallies, report)
  };
};

} // namespace wolf::cerebrum

namespace wolf::host {

// What the commands up to this position have changed is known; `files` is the project's size.
struct Looked {
  static constexpr std::string_view topic = "looked";
  uint64_t position = 0;
  uint64_t files = 0;
  bool gave_up = false; // The project is too large to walk.
  WOLF_FIELDS(position, files, gave_up)
};

} // namespace wolf::host
