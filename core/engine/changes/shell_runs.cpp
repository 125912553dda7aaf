#include "engine/changes/shell_runs.hpp"

#include "contracts/host_topics.hpp"
#include "util/platform/paths.hpp"

#include <openwolf/event.hpp>

#include <algorithm>

namespace wolf {
namespace {

// A file's time comes from a clock that lags by up to a tick of the kernel.
constexpr int64_t file_clock_lag_ms = 4;
// For a write whose end is not logged yet, or never will be.
constexpr int64_t longest_write_ms = 5000;

// From that time on, and maybe some before.
std::vector<Logged<host::EventRecord>> events_since(SessionLog& log, uint64_t size, int64_t time) {
  for (uint64_t bytes = 32U << 10U;; bytes *= 4) {
    auto events = find_all<host::EventRecord>(log, {.after = size - std::min(size, bytes)}, "");
    if (bytes >= size || (!events.empty() && events.front().time < time)) {
      return events;
    }
  }
}

// Calls can overlap, and a record has no call's id.
ShellRun* run_ended_by(std::vector<ShellRun>& runs, const Logged<host::EventRecord>& end) {
  ShellRun* found = nullptr;
  for (ShellRun& run : runs) {
    if (run.end_ms == 0 && run.actor == end.actor &&
        (found == nullptr || found->command != end.data.command ||
         run.command == end.data.command)) {
      found = &run;
    }
  }
  return found;
}

} // namespace

ShellRuns::ShellRuns(SessionLog& log, uint64_t position, std::string_view latest)
    : log_path_(log.path()), settled_(position) {
  const auto events = find_all<host::EventRecord>(log, {.after = position}, "");
  uint64_t last_ended = 0;
  for (const auto& event : events) {
    settled_ = event.position;
    if (event.key == name_of(EventKind::before_shell) && !event.data.denied) {
      runs_.push_back({.position = event.position,
                       .start_ms = event.time,
                       .actor = event.actor,
                       .command = event.data.command});
    } else if (event.key == name_of(EventKind::after_shell)) {
      if (ShellRun* run = run_ended_by(runs_, event)) {
        run->end_ms = event.time;
        last_ended = run->position;
      }
    } else if (event.key == name_of(EventKind::after_write)) {
      for (const host::EventRecord::File& file : event.data.files) {
        tool_writes_[file.path] = tool_writes_[file.previous_path] = event.time;
      }
    } else if (event.key == name_of(EventKind::prompt) ||
               event.key == name_of(EventKind::turn_end)) {
      // A command that the user refused or interrupted has no end.
      std::erase_if(
          runs_, [&](const ShellRun& run) { return run.end_ms == 0 && run.actor == event.actor; });
    }
  }
  for (ShellRun& run : runs_) {
    run.command = !latest.empty() && run.position == last_ended ? latest : run.command;
    run.effects = shell::effects_of(run.command);
    settled_ = run.end_ms == 0 ? std::min(settled_, run.position - 1) : settled_;
  }
  std::erase_if(runs_, [](const ShellRun& run) {
    return run.effects.writing == shell::Writing::never && !run.effects.restores;
  });
}

bool ShellRuns::has_ended_any() const {
  return std::ranges::any_of(runs_, [](const ShellRun& run) { return run.end_ms != 0; });
}

const std::map<std::string, ShellRuns::Span>& ShellRuns::writes_of_others() const {
  if (writes_of_others_) {
    return *writes_of_others_;
  }
  std::map<std::string, Span>& writes = writes_of_others_.emplace();
  const std::string folder(platform::parent_of(log_path_));
  for (const SessionInfo& other : SessionLog::list(folder)) {
    SessionLog log(folder, other.agent, other.session, SessionLog::Mode::memory_only);
    if (other.modified < runs_.front().start_ms - longest_write_ms || log.path() == log_path_) {
      continue;
    }
    for (const auto& event :
         events_since(log, other.size, runs_.front().start_ms - longest_write_ms)) {
      for (const host::EventRecord::File& file : event.data.files) {
        const auto write = writes.find(file.path);
        if (event.key == name_of(EventKind::before_write) && !event.data.denied) {
          writes[file.path] = {event.time - file_clock_lag_ms, 0};
        } else if (event.key == name_of(EventKind::after_write) && write != writes.end() &&
                   write->second.end_ms == 0) {
          write->second.end_ms = event.time;
        }
      }
    }
  }
  return writes;
}

const ShellRun* ShellRuns::behind(const std::string& path, int64_t time_ms) const {
  if (const auto write = tool_writes_.find(path);
      write != tool_writes_.end() && time_ms < write->second) {
    return nullptr;
  }
  const ShellRun* found = nullptr;
  for (const ShellRun& run : runs_) {
    const bool has_ended = run.end_ms != 0;
    if (time_ms >= run.start_ms - file_clock_lag_ms &&
        (has_ended ? time_ms <= run.end_ms : found == nullptr)) {
      found = &run;
    }
  }
  if (found == nullptr || !writes_of_others().contains(path)) {
    return found;
  }
  const auto [start, end] = writes_of_others().at(path);
  return time_ms >= start && time_ms <= (end != 0 ? end : start + longest_write_ms) ? nullptr
                                                                                    : found;
}

} // namespace wolf
