#include "util/platform/lock.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/system.hpp"

namespace wolf::platform {

FileLock::FileLock(const std::string& path, int64_t timeout_ms) {
  make_folders(std::string(parent_of(path)));
  Descriptor file = system::open_to_lock(path);
  const int64_t deadline = monotonic_ns() + timeout_ms * 1'000'000;
  while (!file || !system::try_lock(file)) {
    if (system::last_cause() != system::Cause::busy) {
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
