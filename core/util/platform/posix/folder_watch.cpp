#include "util/platform/folder_watch.hpp"

#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/posix/event_loop.hpp"

#include <map>
#include <set>
#include <sys/select.h>
#include <utility>

namespace wolf::platform {

struct Watched {
  uv_fs_event_t handle;
  std::string folder;
  std::set<std::string>* changed;
};

struct StopWatching {
  void operator()(Watched* watched) const {
    uv_close(reinterpret_cast<uv_handle_t*>(&watched->handle),
             [](uv_handle_t* handle) { delete static_cast<Watched*>(handle->data); });
  }
};

namespace {

void on_change(uv_fs_event_t* handle, const char* name, int /*events*/, int /*status*/) {
  const Watched& watched = *static_cast<Watched*>(handle->data);
  watched.changed->insert(name != nullptr ? join_path(watched.folder, name) : watched.folder);
}

} // namespace

struct FolderWatch::State {
  std::set<std::string> changed;
  EventLoop loop;
  std::map<std::string, std::unique_ptr<Watched, StopWatching>> folders;
};

FolderWatch::FolderWatch() : state_(std::make_shared<State>()) {}

bool FolderWatch::add(const std::string& folder) {
  constexpr size_t most_folders = 20'000; // Each costs memory here and in the kernel.
  if (state_->folders.size() >= most_folders) {
    return false;
  }
  std::unique_ptr<Watched, StopWatching> watched(new Watched{{}, folder, &state_->changed});
  uv_fs_event_init(state_->loop.get(), &watched->handle);
  watched->handle.data = watched.get();
  const int error = uv_fs_event_start(&watched->handle, on_change, folder.c_str(), 0);
  if (error == 0) {
    state_->folders[folder] = std::move(watched); // The name may be another folder's by now.
  }
  return error == 0 || error == UV_ENOENT || error == UV_EACCES;
}

std::vector<FolderChange> FolderWatch::wait(int64_t timeout_ms) {
  uv_loop_t* loop = state_->loop.get();
  uv_run(loop, UV_RUN_NOWAIT);
  if (state_->changed.empty()) {
    // libuv's own wait would go on after a signal.
    fd_set ready{};
    FD_SET(uv_backend_fd(loop), &ready);
    timeval timeout{timeout_ms / 1000, static_cast<suseconds_t>(timeout_ms % 1000 * 1000)};
    select(uv_backend_fd(loop) + 1, &ready, nullptr, nullptr, &timeout);
    uv_run(loop, UV_RUN_NOWAIT);
  }
  std::vector<FolderChange> changes;
  auto& folders = state_->folders;
  for (const std::string& path : std::exchange(state_->changed, {})) {
    const auto info = link_info(path);
    changes.push_back({path, info && info->type == FileType::folder});
    if (!changes.back().is_folder && folders.erase(path) > 0) {
      std::erase_if(folders, [&](const auto& each) { return each.first.starts_with(path + "/"); });
    }
  }
  return changes;
}

} // namespace wolf::platform
