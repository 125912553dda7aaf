// When the session's commands ran, by its log. A file's change time then tells whose change it is,
// so nothing has to be noted before a command.
#pragma once

#include "engine/session/session_log.hpp"
#include "util/shell/effects.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf {

struct ShellRun {
  uint64_t position = 0; // Of the record of its start.
  int64_t start_ms = 0;
  int64_t end_ms = 0; // 0 while it runs.
  std::string actor{};
  std::string command{};
  shell::Effects effects{};
};

class ShellRuns {
public:
  // Those after `position` that may change files. `latest` is the whole of the command that has
  // just ended, if one has, of which the log has only the start.
  ShellRuns(SessionLog& log, uint64_t position, std::string_view latest);

  bool has_ended_any() const;
  // The latest that ran at that time, or null. Also null if a tool wrote the file then, in this
  // session or in one beside it.
  const ShellRun* behind(const std::string& path, int64_t time_ms) const;
  // Before this position, every command has ended.
  uint64_t settled() const { return settled_; }

private:
  struct Span {
    int64_t start_ms = 0;
    int64_t end_ms = 0;
  };
  const std::map<std::string, Span>& writes_of_others() const;

  std::string log_path_;
  mutable std::optional<std::map<std::string, Span>> writes_of_others_; // The last of each file.
  std::vector<ShellRun> runs_;
  std::map<std::string, int64_t> tool_writes_;
  uint64_t settled_;
};

} // namespace wolf
