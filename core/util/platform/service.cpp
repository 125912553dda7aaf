#include "util/platform/service.hpp"

#include "util/platform/paths.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/inotify.h>
#endif

namespace wolf::platform {
namespace {

volatile std::sig_atomic_t stop_asked = 0;

struct flock whole_file() {
  struct flock lock {};
  lock.l_type = F_WRLCK;
  return lock;
}

} // namespace

Presence::Presence(const std::string& path) {
  make_folders(std::string(parent_of(path)));
  file_ = Descriptor(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600));
  if (!file_) {
    fail("lock", path);
  }
  struct flock lock = whole_file();
  held_ = fcntl(file_.number(), F_SETLK, &lock) == 0;
}

std::optional<int> Presence::holder(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW));
  struct flock lock = whole_file();
  // A holder in another process namespace has the id 0, which as a target would mean our own group.
  return file && fcntl(file.number(), F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK &&
                 lock.l_pid > 0
             ? std::optional(lock.l_pid)
             : std::nullopt;
}

void catch_stop_signals() {
  struct sigaction action {};
  action.sa_handler = [](int /*signal*/) { stop_asked = 1; };
  sigaction(SIGTERM, &action, nullptr);
  sigaction(SIGINT, &action, nullptr);
}

bool is_asked_to_stop() { return stop_asked != 0; }

void ask_to_stop(int process) { kill(process, SIGTERM); }

#ifdef __linux__

FolderWatch::FolderWatch() : queue_(inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) {}

bool FolderWatch::add(const std::string& folder) {
  constexpr size_t most_folders = 20'000; // Each costs memory here and in the kernel.
  if (folders_.size() >= most_folders) {
    return false;
  }
  const int number = inotify_add_watch(queue_.number(), folder.c_str(),
                                       IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE |
                                           IN_ONLYDIR | IN_DONT_FOLLOW);
  if (number >= 0) {
    folders_[number] = folder;
  }
  return number >= 0 || errno == ENOENT || errno == EACCES;
}

std::vector<FolderChange> FolderWatch::wait(int64_t timeout_ms) {
  pollfd queue{queue_.number(), POLLIN, 0};
  alignas(inotify_event) std::array<char, 16'384> buffer{};
  const ssize_t size = poll(&queue, 1, static_cast<int>(timeout_ms)) > 0
                           ? read(queue.fd, buffer.data(), buffer.size())
                           : 0;
  std::vector<FolderChange> changes;
  for (ssize_t at = 0; at < size;) {
    const auto* event = reinterpret_cast<const inotify_event*>(buffer.data() + at);
    at += static_cast<ssize_t>(sizeof(inotify_event) + event->len);
    if ((event->mask & IN_IGNORED) != 0) {
      folders_.erase(event->wd);
    } else if ((event->mask & IN_Q_OVERFLOW) != 0) {
      changes.emplace_back();
    } else if (event->len > 0) {
      changes.push_back(
          {join_path(folders_[event->wd], event->name), (event->mask & IN_ISDIR) != 0});
    }
  }
  return changes;
}

#else

FolderWatch::FolderWatch() = default;

bool FolderWatch::add(const std::string& /*folder*/) { return false; }

std::vector<FolderChange> FolderWatch::wait(int64_t timeout_ms) {
  poll(nullptr, 0, static_cast<int>(timeout_ms));
  return {};
}

#endif

} // namespace wolf::platform
