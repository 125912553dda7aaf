#include "modules/session/journal/changes.hpp"

#include <algorithm>
#include <map>

namespace wolf::journal {
namespace {

std::vector<Json> written_files(const Record& event) {
  if (event.key != "after_write" || event.data["failed"].boolean() ||
      event.data["denied"].boolean()) {
    return {};
  }
  std::vector<Json> files = event.data["files"].items();
  std::erase_if(files, [](const Json& file) { return file["path"].view().starts_with(".wolf/"); });
  return files;
}

class Turn {
public:
  void add(const Json& file, int64_t time) {
    const std::string path = file["path"].string();
    const std::string source =
        file["previous_path"].view().empty() ? path : file["previous_path"].string();
    const auto [known, is_new] = latest_.try_emplace(source, files_.size());
    const size_t index = known->second;
    if (is_new) {
      const bool created = file["change"].view() == "create" && source == path;
      files_.push_back({.origin = created ? "" : source});
    }
    latest_.erase(known);
    latest_[path] = index;

    Tracked& tracked = files_[index];
    tracked.exists = file["change"].view() != "remove";
    tracked.change.path = path;
    tracked.change.time = time;
    tracked.change.writes += 1;
    tracked.change.tokens += file["tokens"].integer();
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

std::vector<FileChange> changes_by_turn(std::span<const Record> events) {
  std::vector<FileChange> changes;
  Turn turn;
  for (const Record& event : events) {
    // An interrupted turn has no end, but the next prompt shows that it is over.
    if (event.actor.empty() && (event.key == "turn_end" || event.key == "prompt")) {
      turn.close(changes);
    }
    for (const Json& file : written_files(event)) {
      turn.add(file, event.time);
    }
  }
  turn.close(changes);
  return changes;
}

std::vector<std::string> latest_files(std::span<const Record> events, size_t limit) {
  std::vector<std::string> paths;
  for (auto event = events.rbegin(); event != events.rend() && paths.size() < limit; ++event) {
    for (const Json& file : written_files(*event)) {
      if (paths.size() < limit && std::ranges::count(paths, file["path"].view()) == 0) {
        paths.push_back(file["path"].string());
      }
    }
  }
  return paths;
}

} // namespace wolf::journal
