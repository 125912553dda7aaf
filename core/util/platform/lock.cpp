#include "util/platform/lock.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/paths.hpp"

#include <cerrno>
#include <fcntl.h>
#include <sys/file.h>

namespace wolf::platform {

FileLock::FileLock(const std::string& path, int64_t timeout_ms) {
  make_folders(std::string(parent_of(path)));
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
  const int64_t deadline = monotonic_ns() + timeout_ms * 1'000'000;
  while (!file || flock(file.number(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK && errno != EINTR) {
      fail("lock", path);
    }
    if (monotonic_ns() >= deadline) {
      return;
    }
    sleep_ms(1);
  }
  file_ = std::move(file);
}

} // namespace wolf::platform
