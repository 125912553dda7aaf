// What a session did to the project's files, from the host's `event` history.
#pragma once

#include "contracts/host_topics.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace wolf::journal {

using LoggedEvent = Logged<host::EventRecord>;

enum class Action { created, edited, deleted, renamed };

// The net effect of one turn on one file.
struct FileChange {
  Action action = Action::edited;
  std::string path;
  std::string previous_path;
  int64_t time = 0;
  int64_t writes = 0;
  int64_t tokens = 0;
};

// Leaves out failed and denied writes, the notes in .wolf/, and files that came and went in a turn.
std::vector<FileChange> changes_by_turn(std::span<const LoggedEvent> events);

// The paths of up to `limit` changed files, the latest first.
std::vector<std::string> latest_files(std::span<const LoggedEvent> events, size_t limit);

} // namespace wolf::journal
