#include "util/platform/descriptors.hpp"

#include <cerrno>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/mman.h>
#else
#include "util/platform/clock.hpp"

#include <array>
#include <charconv>
#include <cstring>
#endif

namespace wolf::platform {

#ifdef __linux__

Descriptor unnamed_file() { return Descriptor(memfd_create("openwolf", 0)); }

#else

// Neither mkstemp nor tmpfile is safe in a signal handler.
Descriptor unnamed_file() {
  std::array<char, 64> path = {"/tmp/openwolf-"};
  char* const limit = path.data() + path.size() - 1;
  char* const end = std::to_chars(path.data() + std::strlen(path.data()), limit, getpid()).ptr;
  std::to_chars(end, limit, -monotonic_ns());
  Descriptor file(open(path.data(), O_RDWR | O_CREAT | O_EXCL, 0600));
  if (file) {
    unlink(path.data());
  }
  return file;
}

#endif

Descriptor null_device() { return Descriptor(open("/dev/null", O_RDWR | O_CLOEXEC)); }

Descriptor open_log(const std::string& path) {
  return Descriptor(open(path.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600));
}

int duplicate(int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, standard_error + 1); }

bool redirect(int stream, int target) { return dup2(target, stream) >= 0; }

void keep_from_children(int descriptor) { fcntl(descriptor, F_SETFD, FD_CLOEXEC); }

bool is_terminal(int descriptor) { return isatty(descriptor) != 0; }

int64_t position_in(int descriptor) { return lseek(descriptor, 0, SEEK_CUR); }

int64_t seek_to_end(int descriptor) { return lseek(descriptor, 0, SEEK_END); }

void seek_to(int descriptor, int64_t offset) { lseek(descriptor, offset, SEEK_SET); }

size_t read_some(int descriptor, std::span<char> buffer) {
  ssize_t count = 0;
  while ((count = read(descriptor, buffer.data(), buffer.size())) < 0) {
    if (errno != EINTR && errno != EAGAIN) {
      fail("read", descriptor == standard_input ? "standard input" : "an open file");
    }
    pollfd input{descriptor, POLLIN, 0};
    poll(&input, 1, -1);
  }
  return static_cast<size_t>(count);
}

} // namespace wolf::platform
