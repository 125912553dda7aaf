#include "util/platform/service.hpp"

#include "util/platform/paths.hpp"

#include <csignal>
#include <fcntl.h>
#include <unistd.h>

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

} // namespace wolf::platform
