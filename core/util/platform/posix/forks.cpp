#include "util/platform/posix/forks.hpp"

#include "util/platform/descriptors.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <sys/wait.h>
#include <unistd.h>

namespace wolf::platform {
namespace {

Ending ending_of(int status) {
  return WIFSIGNALED(status) ? Ending{.signal = text::lower(strsignal(WTERMSIG(status)))}
                             : Ending{.exit_code = WEXITSTATUS(status)};
}

} // namespace

Pipe open_pipe() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) {
    fail("open", "a pipe");
  }
  std::ranges::for_each(ends, keep_from_children); // macOS has no pipe2.
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

int start_fork(const std::function<void()>& work) {
  // If whoever started us ignores this signal, the system discards how a child ended.
  (void)std::signal(SIGCHLD, SIG_DFL);
  const int child = fork();
  if (child < 0) {
    fail("start", "a process");
  }
  if (child == 0) {
    work();
    _exit(0);
  }
  return child;
}

Ending wait_for_child(int child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) {
      return {.exit_code = -1}; // It has been waited for already.
    }
  }
  return ending_of(status);
}

} // namespace wolf::platform
