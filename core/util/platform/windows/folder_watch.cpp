// A handle on each folder would keep the user from renaming those above it, so each tree has one.
#include "util/platform/folder_watch.hpp"

#include "util/platform/paths.hpp"
#include "util/platform/self.hpp"
#include "util/platform/windows/native.hpp"
#include "util/platform/windows/processes.hpp"

#include <algorithm>
#include <array>
#include <list>
#include <set>

namespace wolf::platform {

class WatchedTree {
public:
  WatchedTree(const std::string& folder, HANDLE event)
      : root(folder),
        folder_(open_path(folder, FILE_LIST_DIRECTORY, OPEN_EXISTING, FILE_FLAG_OVERLAPPED)) {
    request_.hEvent = event;
    ask();
  }
  WatchedTree(const WatchedTree&) = delete;
  WatchedTree& operator=(const WatchedTree&) = delete;
  ~WatchedTree() {
    if (DWORD size = 0; is_asking && CancelIoEx(handle_of(folder_), &request_)) {
      GetOverlappedResult(handle_of(folder_), &request_, &size, TRUE);
    }
  }

  void take_changes(std::set<std::string>& changed) {
    if (!is_asking || !HasOverlappedIoCompleted(&request_)) {
      return;
    }
    DWORD size = 0;
    if (!GetOverlappedResult(handle_of(folder_), &request_, &size, FALSE) || size == 0) {
      changed.insert(root); // There were too many to tell.
    }
    const char* next = reinterpret_cast<const char*>(buffer_.data());
    for (DWORD step = size; step != 0; next += step) {
      const auto& change = *reinterpret_cast<const FILE_NOTIFY_INFORMATION*>(next);
      changed.insert(
          join_path(root, narrow({change.FileName, change.FileNameLength / sizeof(wchar_t)})));
      step = change.NextEntryOffset;
    }
    ask();
  }

  const std::string root;
  bool is_asking = false;

private:
  void ask() {
    constexpr DWORD kinds = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                            FILE_NOTIFY_CHANGE_SIZE | FILE_NOTIFY_CHANGE_LAST_WRITE;
    is_asking = ReadDirectoryChangesW(handle_of(folder_), buffer_.data(),
                                      static_cast<DWORD>(buffer_.size() * sizeof(DWORD)), TRUE,
                                      kinds, nullptr, &request_, nullptr) != 0;
  }

  Descriptor folder_;
  OVERLAPPED request_{};
  std::vector<DWORD> buffer_ = std::vector<DWORD>(16'000);
};

struct FolderWatch::State {
  Descriptor change = owned(CreateEventW(nullptr, TRUE, FALSE, nullptr));
  Descriptor stop = owned(CreateEventW(nullptr, TRUE, FALSE, stop_event_of(process_id()).c_str()));
  std::list<WatchedTree> trees;
  std::set<std::string, std::less<>> folders;
};

FolderWatch::FolderWatch() : state_(std::make_shared<State>()) {}

bool FolderWatch::add(const std::string& folder) {
  state_->folders.insert(folder);
  if (std::ranges::none_of(state_->trees, [&](const WatchedTree& tree) {
        return tree.is_asking && relative_to(tree.root, folder);
      })) {
    state_->trees.emplace_back(folder, handle_of(state_->change));
  }
  return true;
}

std::vector<FolderChange> FolderWatch::wait(int64_t timeout_ms) {
  std::set<std::string> changed;
  const auto take_changes = [&] {
    ResetEvent(handle_of(state_->change));
    for (WatchedTree& tree : state_->trees) {
      tree.take_changes(changed);
    }
  };
  take_changes();
  if (changed.empty()) {
    const std::array events{handle_of(state_->change), handle_of(state_->stop)};
    WaitForMultipleObjects(events.size(), events.data(), FALSE, static_cast<DWORD>(timeout_ms));
    take_changes();
  }
  state_->trees.remove_if([](const WatchedTree& tree) { return !tree.is_asking; });
  std::vector<FolderChange> changes;
  for (const std::string& path : changed) {
    if (state_->folders.contains(parent_of(path)) || state_->folders.contains(path)) {
      changes.push_back({path, is_real_folder(path)});
    }
  }
  return changes;
}

} // namespace wolf::platform
