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

Descriptor hold(const std::string& path) {
  // `is_held` shuts holders out for a moment.
  for (int tries = 0; tries < 20; ++tries) {
    if (Descriptor file = system::open_to_hold(path)) {
      return file;
    }
    if (system::last_cause() == system::Cause::absent) {
      make_folders(std::string(parent_of(path)));
    } else if (system::last_cause() == system::Cause::busy) {
      sleep_ms(1);
    } else {
      break;
    }
  }
  fail("lock", path);
}

bool is_held(const std::string& path) { return system::has_holder(path); }

} // namespace wolf::platform
