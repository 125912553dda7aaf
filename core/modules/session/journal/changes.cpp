#include "modules/session/journal/changes.hpp"

#include <openwolf/event.hpp>

#include <algorithm>
#include <map>

namespace wolf::journal {
namespace {

using WrittenFile = host::EventRecord::File;

std::vector<WrittenFile> written_files(const LoggedEvent& event) {
  if (event.key != name_of(EventKind::after_write) || event.data.failed || event.data.denied) {
    return {};
  }
  std::vector<WrittenFile> files = event.data.files;
  std::erase_if(files, [](const WrittenFile& file) { return file.path.starts_with(".wolf/"); });
  return files;
}

class Turn {
public:
  void add(const WrittenFile& file, int64_t time) {
    const std::string& path = file.path;
    const std::string& source = file.previous_path.empty() ? path : file.previous_path;
    const auto [known, is_new] = latest_.try_emplace(source, files_.size());
    const size_t index = known->second;
    if (is_new) {
      const bool created = file.change == name_of(Change::create) && source == path;
      files_.push_back({.origin = created ? "" : source});
    }
    latest_.erase(known);
    latest_[path] = index;

    Tracked& tracked = files_[index];
    tracked.exists = file.change != name_of(Change::remove);
    tracked.change.path = path;
    tracked.change.time = time;
    tracked.change.writes += 1;
    tracked.change.tokens += file.tokens.value_or(0);
  }

  void close(std::vector<FileChange>& changes) {
    for (auto& [origin, exists, change] : files_) {
      if (origin.empty()) {
        change.action = Action::created;
      } else if (!exists) {
        change.action = Action::deleted;
        change.path = origin;
      } else if (origin != change.path) {
        change.action = Action::renamed;
        change.previous_path = origin;
      }
      if (exists || !origin.empty()) {
        changes.push_back(std::move(change));
      }
    }
    *this = {};
  }

private:
  struct Tracked {
    std::string origin; // Its path when the turn began; empty if it is new.
    bool exists = true;
    FileChange change{};
  };

  std::vector<Tracked> files_;
  std::map<std::string, size_t> latest_; // By present path.
};

} // namespace

std::vector<FileChange> changes_by_turn(std::span<const LoggedEvent> events) {
  std::vector<FileChange> changes;
  Turn turn;
  for (const LoggedEvent& event : events) {
    // An interrupted turn has no end, but the next prompt shows that it is over.
    if (event.actor.empty() &&
        (event.key == name_of(EventKind::turn_end) || event.key == name_of(EventKind::prompt))) {
      turn.close(changes);
    }
    for (const WrittenFile& file : written_files(event)) {
      turn.add(file, event.time);
    }
  }
  turn.close(changes);
  return changes;
}

std::vector<std::string> latest_files(std::span<const LoggedEvent> events, size_t limit) {
  std::vector<std::string> paths;
  for (auto event = events.rbegin(); event != events.rend() && paths.size() < limit; ++event) {
    for (const WrittenFile& file : written_files(*event)) {
      if (paths.size() < limit && std::ranges::count(paths, file.path) == 0) {
        paths.push_back(file.path);
      }
    }
  }
  return paths;
}

} // namespace wolf::journal
